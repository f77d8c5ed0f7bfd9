<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.huddlempi</groupId>
    <artifactId>huddle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>huddle-junit</artifactId>
  <description>Runs a JUnit 5 test on several ranks</description>

  <properties>
    <huddle.standalone>true</huddle.standalone>
    <huddle.module>dev.huddlempi.junit</huddle.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-simulator</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-api</artifactId>
    </dependency>
    <!-- The user's own JUnit serves, so that there is one version of it. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-params</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <!-- The subpackages are internal. Without the first line, the exclusions are ignored. -->
          <subpackages>dev.huddlempi.junit</subpackages>
          <excludePackageNames>dev.huddlempi.junit.job:dev.huddlempi.junit.protocol:dev.huddlempi.junit.rank</excludePackageNames>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
