<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>zip</id>
  <formats>
    <format>zip</format>
  </formats>
  <baseDirectory>flowopt</baseDirectory>

  <dependencySets>
    <dependencySet>
      <!-- Kettle looks for annotations only in jars outside lib/. -->
      <useProjectArtifact>false</useProjectArtifact>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
      <includes>
        <include>flowopt:flowopt-plugin</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
      <excludes>
        <exclude>flowopt:flowopt-plugin</exclude>
        <exclude>com.google.errorprone:error_prone_annotations</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>

  <files>
    <file>
      <source>../flowopt</source>
      <fileMode>0755</fileMode>
      <lineEnding>unix</lineEnding>
    </file>
    <file>
      <source>main/files/flowopt.bat</source>
      <lineEnding>windows</lineEnding>
    </file>
    <file>
      <source>main/files/version.xml</source>
      <filtered>true</filtered>
    </file>
    <file>
      <source>main/files/NOTICES.md</source>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>benchmarks/README.md</include>
        <include>docs/**</include>
        <include>sample-transformations/**</include>
      </includes>
      <excludes>
        <exclude>sample-transformations/output/**</exclude>
        <exclude>**/*.optimized.ktr</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
