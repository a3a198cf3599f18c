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
  <artifactId>flowopt-plugin</artifactId>
  <description>The code that imports Kettle. It compiles against the jars of the folder pdi.home.</description>

  <properties>
    <core.fixtures>${project.basedir}/../src/target/test-classes</core.fixtures>
  </properties>

  <dependencies>
    <dependency>
      <groupId>flowopt</groupId>
      <artifactId>flowopt-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.13</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Some of Kettle's own steps fail with 3.x. -->
    <dependency>
      <groupId>org.mariadb.jdbc</groupId>
      <artifactId>mariadb-java-client</artifactId>
      <version>2.7.12</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.mysql</groupId>
      <artifactId>mysql-connector-j</artifactId>
      <version>8.4.0</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.1.210</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>${archunit.version}</version>
      <scope>test</scope>
      <exclusions>
        <!-- It would hide PDI's own. -->
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-api</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.hsqldb</groupId>
      <artifactId>hsqldb</artifactId>
      <version>2.7.4</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.derby</groupId>
      <artifactId>derby</artifactId>
      <version>10.14.2.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.47.1.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Kettle is in no public repository and its jars' names hold their versions, so they cannot
             be dependencies. Ant lists them, and the compiler and the tests get that list. -->
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>list-pdi-jars</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <exportAntProperties>true</exportAntProperties>
              <target>
                <property name="pdi.folder" location="${pdi.home}" basedir="${session.executionRootDirectory}"/>
                <fail message="${pdi.folder} is not a PDI folder; point -Dpdi.home or PDI_HOME at the folder that holds pan.sh">
                  <condition>
                    <resourcecount count="0">
                      <fileset dir="${pdi.folder}/lib" includes="kettle-engine*.jar" erroronmissingdir="false"/>
                    </resourcecount>
                  </condition>
                </fail>
                <path id="pdi">
                  <fileset dir="${pdi.folder}/lib" includes="*.jar"/>
                  <!-- One for each platform, all with the same API. -->
                  <fileset dir="${pdi.folder}" includes="libswt/**/swt.jar"/>
                </path>
                <pathconvert property="main.jars">
                  <path refid="maven.compile.classpath"/>
                  <path refid="pdi"/>
                </pathconvert>
                <pathconvert property="test.jars">
                  <path refid="maven.test.classpath"/>
                  <path location="${core.fixtures}"/>
                  <path refid="pdi"/>
                </pathconvert>
                <pathconvert property="maven.test.additionalClasspath" pathsep=",">
                  <path location="${core.fixtures}"/>
                  <path refid="pdi"/>
                </pathconvert>
                <!-- For the benchmarks' compiler, and for benchmarks/run-class. -->
                <echo file="${project.build.directory}/test-class-path" message="${test.jars}"/>
                <pathconvert property="test.libraries" refid="maven.test.classpath"/>
                <echo file="${project.build.directory}/test-libraries" message="${test.libraries}"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-classpath</arg>
                <arg>${main.jars}</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compilerArgs>
                <arg>-classpath</arg>
                <arg>${test.jars}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <PDI_HOME>${pdi.folder}</PDI_HOME>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
