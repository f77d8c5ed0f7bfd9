<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.huddlempi</groupId>
    <artifactId>huddle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>huddle-openmpi</artifactId>
  <description>Package mpi as Open MPI's Java bindings spell it</description>

  <properties>
    <huddle.module>dev.huddlempi.openmpi</huddle.module>
    <huddle.standalone>true</huddle.standalone>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.huddlempi</groupId>
      <artifactId>huddle-dialect</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>mpi</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
