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
  <artifactId>flowopt-core</artifactId>
  <description>Analysis, ordering, rewriting and the command line. No Kettle dependency.</description>

  <properties>
    <swt.arch>x86_64</swt.arch>
    <swt.version>3.122.0</swt.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jgrapht</groupId>
      <artifactId>jgrapht-core</artifactId>
      <version>1.4.0</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.13.2</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.woodstox</groupId>
      <artifactId>woodstox-core</artifactId>
      <version>7.1.1</version>
    </dependency>
    <dependency>
      <!-- The last line of JSqlParser that runs on Java 8. -->
      <groupId>com.github.jsqlparser</groupId>
      <artifactId>jsqlparser</artifactId>
      <version>4.9</version>
    </dependency>
    <dependency>
      <!-- The last line of Rhino that runs on Java 8. -->
      <groupId>org.mozilla</groupId>
      <artifactId>rhino</artifactId>
      <version>1.7.15.1</version>
    </dependency>
    <dependency>
      <!-- Spoon brings its own. -->
      <groupId>org.eclipse.platform</groupId>
      <artifactId>org.eclipse.swt.gtk.linux.${swt.arch}</artifactId>
      <version>${swt.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>${archunit.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- These tests need no PDI, and a command refuses a PDI_HOME that names none. -->
          <excludedEnvironmentVariables>PDI_HOME</excludedEnvironmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>arm</id>
      <activation>
        <os>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <swt.arch>aarch64</swt.arch>
      </properties>
    </profile>
    <profile>
      <!-- The SWT of Eclipse 4.6, the oldest that a supported PDI has: newer API fails the check. -->
      <id>typecheck</id>
      <properties>
        <swt.arch>x86_64</swt.arch>
        <swt.version>3.105.3</swt.version>
      </properties>
    </profile>
  </profiles>
</project>
