<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.huddlempi</groupId>
    <artifactId>huddle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>huddle-cli</artifactId>
  <description>The huddle command</description>

  <properties>
    <huddle.module>dev.huddlempi.cli</huddle.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-simulator</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-launcher</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-trace</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <!-- Never on the command's class path. The ranks of huddle bench use the API, and the dialects
      are named so that lib/ is whole once this module is built. -->
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-openmpi</artifactId>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-mpj</artifactId>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- huddle.cmd runs this class on every call in a checkout, and javac would slow each one. -->
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>checkout</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>${project.basedir}/src/checkout/java</compileSourceRoots>
              <outputDirectory>${project.build.directory}/checkout</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>dev.huddlempi</excludeGroupIds>
              <stripVersion>true</stripVersion>
              <overWriteReleases>true</overWriteReleases>
              <outputDirectory>${huddle.lib}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- bin/huddle takes this jar's age for the age of the build. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <mainClass>dev.huddlempi.cli.Main</mainClass>
            </manifest>
            <manifestEntries>
              <!-- The launcher's class path. It leaves out the API, which only ranks load. -->
              <Class-Path>picocli.jar huddle-launcher.jar huddle-shm-transport.jar asm.jar huddle-trace.jar huddle-simulator.jar trace/gson.jar</Class-Path>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>jdk-22</id>
      <activation>
        <jdk>[22,)</jdk>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.huddlempi</groupId>
          <artifactId>huddle-cluster</artifactId>
          <version>${project.version}</version>
          <scope>runtime</scope>
          <optional>true</optional>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
