<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.huddlempi</groupId>
    <artifactId>huddle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>huddle-tests</artifactId>
  <description>Black-box tests on real processes, and architecture rules</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <!-- What a dialect's test programs see, beside the dialect. -->
    <programs.path>${huddle.root}/api/target/classes${path.separator}${project.build.testOutputDirectory}${path.separator}${org.assertj:assertj-core:jar}</programs.path>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-api</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-dist</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.46.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jacoco</groupId>
      <artifactId>org.jacoco.agent</artifactId>
      <version>0.8.16</version>
      <classifier>runtime</classifier>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>properties</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- Both dialects are package mpi, so each one's programs have a class path of their own. -->
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>openmpi-programs</id>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>${project.basedir}/src/openmpi/java</compileSourceRoots>
              <outputDirectory>${project.build.directory}/openmpi-classes</outputDirectory>
              <compilerArgs combine.children="append">
                <arg>-classpath</arg>
                <arg>${huddle.root}/compat/openmpi/target/classes${path.separator}${programs.path}</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>mpj-programs</id>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>${project.basedir}/src/mpj/java</compileSourceRoots>
              <outputDirectory>${project.build.directory}/mpj-classes</outputDirectory>
              <compilerArgs combine.children="append">
                <arg>-classpath</arg>
                <arg>${huddle.root}/compat/mpj/target/classes${path.separator}${programs.path}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- A job leaves cores idle while it starts, ends or hangs on purpose. -->
          <forkCount>2</forkCount>
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC --add-opens java.base/jdk.internal.misc=ALL-UNNAMED</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Plays many more seeds of random traffic, kills, pauses and replays, and runs the sweeps
        under C2 and on 16 and 33 ranks. -->
      <id>stress</id>
      <properties>
        <stress.kills>200</stress.kills>
        <stress.pauses>200</stress.pauses>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <forkedProcessTimeoutInSeconds>7200</forkedProcessTimeoutInSeconds>
              <systemPropertyVariables>
                <traffic.seeds>40</traffic.seeds>
                <replays>20</replays>
                <stress.sweeps>true</stress.sweeps>
                <stress.kills>${stress.kills}</stress.kills>
                <stress.pauses>${stress.pauses}</stress.pauses>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
