<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>dist</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <!-- Every mode is stated, so that the archive does not depend on the builder's umask. -->
  <files>
    <file>
      <source>src/dist/bin/order-producer</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${runnable.jar}</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/order-producer.completion</source>
      <outputDirectory>share/bash-completion/completions</outputDirectory>
      <destName>order-producer</destName>
      <fileMode>0644</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/man1</directory>
      <outputDirectory>share/man/man1</outputDirectory>
      <includes>
        <include>*.1</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
</assembly>
