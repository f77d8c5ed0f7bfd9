<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.huddlempi</groupId>
    <artifactId>huddle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>huddle-simulator</artifactId>
  <description>Makes the choices that a real run leaves to timing</description>

  <properties>
    <huddle.module>dev.huddlempi.simulator</huddle.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-runtime</artifactId>
    </dependency>
  </dependencies>
</project>
