<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.huddlempi</groupId>
    <artifactId>huddle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>huddle-cluster</artifactId>
  <description>Carries Huddle's messages over a native MPI</description>

  <properties>
    <huddle.module>dev.huddlempi.cluster</huddle.module>
    <!-- The first with java.lang.foreign. -->
    <maven.compiler.release>22</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-launcher</artifactId>
    </dependency>
  </dependencies>
</project>
