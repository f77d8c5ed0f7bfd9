<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.huddlempi</groupId>
    <artifactId>huddle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>huddle-mpj-starter</artifactId>
  <description>The huddle command as MPJ Express's starter.jar</description>

  <properties>
    <huddle.module>dev.huddlempi.starter</huddle.module>
    <huddle.standalone>true</huddle.standalone>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-cli</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>starter</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>runtime.starter.MPJRun</mainClass>
            </manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
