<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>flowopt</groupId>
    <artifactId>flowopt-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>flowopt-assembly</artifactId>
  <description>The zip that unpacks into PDI's plugins folder.</description>

  <dependencies>
    <dependency>
      <groupId>flowopt</groupId>
      <artifactId>${flowopt.bundled}</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>main/assembly/zip.xml</descriptor>
              </descriptors>
              <finalName>flowopt-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <recompressZippedFiles>false</recompressZippedFiles>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <id>warn-without-pdi</id>
            <phase>package</phase>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <requireProperty>
                  <level>WARN</level>
                  <property>flowopt.bundled</property>
                  <regex>flowopt-plugin</regex>
                  <regexMessage>The plugin was left out, because no PDI was found: the zip holds the command line alone. To add it, set PDI_HOME to your data-integration folder and build again.</regexMessage>
                </requireProperty>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <!-- These tests open the zip, so they wait for it. -->
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
        <configuration>
          <systemPropertyVariables>
            <flowopt.zip>${project.build.directory}/flowopt-${project.version}.zip</flowopt.zip>
            <flowopt.bundled>${flowopt.bundled}</flowopt.bundled>
            <pdi.home>${pdi.home}</pdi.home>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
