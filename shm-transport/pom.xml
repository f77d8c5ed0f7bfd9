<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.huddlempi</groupId>
    <artifactId>huddle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>huddle-shm-transport</artifactId>
  <description>Moves and matches messages through shared memory</description>

  <properties>
    <huddle.module>dev.huddlempi.transport</huddle.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-agrona</artifactId>
    </dependency>
  </dependencies>
</project>
