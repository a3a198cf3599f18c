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
  <artifactId>flowopt-benchmarks</artifactId>
  <description>The commands behind the figures in the docs. They build on the tests' fixtures, and nothing ships from here.</description>

  <dependencies>
    <dependency>
      <groupId>flowopt</groupId>
      <artifactId>${flowopt.bundled}</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <testSourceDirectory>java</testSourceDirectory>
    <plugins>
      <plugin>
        <!-- The other modules' fixtures and Kettle's jars cannot be dependencies. -->
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>list-fixtures</id>
            <phase>generate-test-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <exportAntProperties>true</exportAntProperties>
              <target>
                <loadfile property="plugin.tests" srcFile="../plugin/target/test-class-path" failonerror="false" quiet="true"/>
                <path id="fixtures">
                  <path location="../src/target/test-classes"/>
                  <path path="${plugin.tests}"/>
                </path>
                <pathconvert property="test.jars">
                  <path refid="maven.test.classpath"/>
                  <path refid="fixtures"/>
                </pathconvert>
                <pathconvert property="maven.test.additionalClasspath" pathsep="," refid="fixtures"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <testExcludes>
                <exclude>${benchmarks.excluded}</exclude>
              </testExcludes>
              <compilerArgs>
                <arg>-classpath</arg>
                <arg>${test.jars}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
