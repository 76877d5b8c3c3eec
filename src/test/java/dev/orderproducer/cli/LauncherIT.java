package dev.orderproducer.cli;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Partitioner;
import org.apache.kafka.common.Cluster;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The archive that users install, unpacked in a path with spaces and run through a symlink. */
class LauncherIT {
  @TempDir static Path unpacked;
  @TempDir Path temporary;

  private final String topic = KAFKA.topic();
  private final Map<String, String> environment = new HashMap<>();
  private Path home;
  private Path installed;
  private Path link;

  /** A plug-in that only CLASSPATH can supply. */
  public static final class LastPartition implements Partitioner {
    @Override
    public int partition(
        String topic,
        Object key,
        byte[] keyBytes,
        Object value,
        byte[] valueBytes,
        Cluster cluster) {
      return cluster.partitionCountForTopic(topic) - 1;
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
  }

  @BeforeAll
  static void unpack() throws IOException {
    Launched.shell(
            "tar -xzf \"$1\" -C \"$2\" --strip-components 1",
            System.getProperty("distribution"),
            unpacked)
        .end()
        .exits(0);
  }

  @BeforeEach
  void install() throws IOException {
    home = Files.createDirectory(temporary.resolve("my home"));
    installed = Files.createDirectory(home.resolve("order producer"));
    Launched.shell("cp -pR \"$1\"/. \"$2\"", unpacked, installed).end().exits(0);
    link =
        Files.createSymbolicLink(home.resolve("op"), Path.of("order producer/bin/order-producer"));
    environment.putAll(
        Map.of(
            "HOME",
            home.toString(),
            "XDG_CACHE_HOME",
            "",
            "JAVA_HOME",
            System.getProperty("java.home")));
  }

  /** The archive is made in the background, and must not race with the folder's removal. */
  @AfterEach
  void awaitTheCache() {
    Await.until(
        "the cache to settle",
        () -> cached().stream().allMatch(file -> file.toString().endsWith(".jsa")));
  }

  private List<Path> cached() throws IOException {
    Path cache = home.resolve(".cache/order-producer");
    try (Stream<Path> files = Files.exists(cache) ? Files.list(cache) : Stream.empty()) {
      return files.toList();
    }
  }

  private Launched launch(Object... args) throws IOException {
    ProcessBuilder builder = Launched.command(link, args).directory(temporary.toFile());
    builder.environment().putAll(environment);
    return new Launched(builder);
  }

  private Launched send() throws IOException {
    return launch(KAFKA.flags(topic), "--order", "a b=*", "-q");
  }

  private static void commitsQuietly(Launched run) {
    assertThat(run.end().commits().err()).isEmpty();
  }

  @Test
  void parallelFirstRunsLeaveOneArchiveThatIsUsedAndMayGoBad() throws IOException {
    // Java 17 shares a jar's classes only if its path has no spaces.
    link = Files.move(installed, temporary.resolve("plain")).resolve("bin/order-producer");
    List.of(send(), send(), send()).forEach(LauncherIT::commitsQuietly);
    awaitTheCache();
    assertThat(cached()).hasSize(1);
    environment.put("JAVA_OPTS", "-Xlog:class+load:stdout");
    assertThat(launch("--version").end().exits(0).lines())
        .filteredOn(line -> line.contains("cli.Main source"))
        .singleElement()
        .asString()
        .endsWith("shared objects file");
    environment.remove("JAVA_OPTS");

    Path archive = cached().get(0);
    byte[] bytes = Files.readAllBytes(archive);
    Arrays.fill(bytes, bytes.length / 10, bytes.length / 2, (byte) 7);
    for (byte[] damaged : List.of(bytes, Arrays.copyOf(bytes, 100))) {
      Files.delete(archive);
      Files.write(archive, damaged);
      commitsQuietly(send());
    }
    assertThat(KAFKA.committed(topic)).hasSize(5).containsOnly("a b=*");
  }

  @Test
  void whoeverReadsTheFirstRunsOutputDoesNotWaitForTheArchive() throws IOException {
    // It holds the archive up until the gate is there, or for 20 s.
    Path nice =
        Files.writeString(
            Files.createDirectory(temporary.resolve("tools")).resolve("nice"),
"""
#!/bin/sh
for i in $(seq 200); do [ -e "$HOME/gate" ] || sleep 0.1; done
exit 1
""");
    Files.setPosixFilePermissions(nice, PosixFilePermissions.fromString("rwx------"));
    environment.put("PATH", nice.getParent() + ":" + System.getenv("PATH"));
    ProcessBuilder piped =
        Launched.command(
            "sh",
            "-c",
            "\"$@\" 2>&1 3>&1 9>&1 | cat",
            "sh",
            link,
            KAFKA.flags(topic),
            "--sample",
            "-q");
    piped.environment().putAll(environment);

    new Launched(piped).end().commits();

    assertThat(cached()).singleElement().asString().endsWith(".classes");
    Files.createFile(home.resolve("gate"));
  }

  @Test
  void anArchiveBesideTheJarIsUsedAndNoOtherIsMade() throws IOException {
    Path plain = Files.move(installed, temporary.resolve("plain"));
    link = plain.resolve("bin/order-producer");
    Launched.shell(
            "echo dev/orderproducer/cli/Main >\"$1.txt\"; \"$JAVA\" -Xshare:dump"
                + " -XX:SharedClassListFile=\"$1.txt\" -XX:SharedArchiveFile=\"$1.jsa\" -cp"
                + " \"$1.jar\"",
            plain.resolve("lib/order-producer"))
        .end()
        .exits(0);
    environment.put("JAVA_OPTS", "-Xlog:class+load:stdout");

    assertThat(send().end().exits(0).out()).contains("cli.Main source: shared objects file");
    assertThat(cached()).isEmpty();
  }

  @Test
  void aHomeThatCannotBeWrittenChangesNothing() throws IOException {
    // Not even root can make a folder inside a file.
    environment.put("HOME", Files.createFile(temporary.resolve("file")).toString());
    commitsQuietly(send());
  }

  @Test
  void exitCodesAndSignalsReachJava() throws IOException {
    launch(KAFKA.flags(topic), "missing.txt").end().exits(2);
    launch(KAFKA.flags(topic), "--sample", "--hold", "5m")
        .awaitText("Holding")
        .signal("TERM")
        .end()
        .exits(143)
        .says("Stopped by a signal");
    environment.put("JAVA_HOME", temporary.toString());
    launch("--version").end().exits(1).says("JAVA_HOME");
  }

  @Test
  void javaOptionsAndExtraClassesAreHonoured() throws IOException {
    String wide = KAFKA.topic(4, Map.of());
    environment.putAll(
        Map.of(
            "HOME",
            "/dev/null",
            "JAVA_OPTS",
            "-XX:+UseG1GC -Xmx99m -XX:+PrintCommandLineFlags",
            "CLASSPATH",
            Path.of("target/test-classes").toAbsolutePath().toString()));
    assertThat(
            launch(
                    KAFKA.flags(wide),
                    "--sample",
                    "-X",
                    "partitioner.class=" + LastPartition.class.getName())
                .end()
                .exits(0)
                .out())
        .contains("UseG1GC");
    assertThat(KAFKA.records(wide)).extracting(ConsumerRecord::partition).containsExactly(3, 3);
  }

  @Test
  void completionAndTheManPageCoverTheFlags() throws IOException {
    String complete =
        "source \"$1\"; COMP_WORDS=(order-producer --commit); COMP_CWORD=1;"
            + " COMP_LINE='order-producer --commit'; _complete_order-producer 2>/dev/null; echo"
            + " \"${COMPREPLY[@]}\"";
    assertThat(
            Launched.shell(
                    complete, installed.resolve("share/bash-completion/completions/order-producer"))
                .end()
                .lines())
        .containsExactly("--commit-every");
    assertThat(installed.resolve("share/man/man1/order-producer.1"))
        .content()
        .contains(".TH", "\\-\\-commit\\-every", "EXIT CODES");
  }

  @Test
  void theJarAndTheArchiveCarryTheLicenceOfEveryBundledLibrary() throws IOException {
    Path licences = installed.resolve("share/licenses");
    Map<String, String> listed =
        Files.readAllLines(licences.resolve("README.txt")).stream()
            .map(line -> line.split(" {2,}", 2))
            .filter(parts -> parts.length == 2)
            .collect(toMap(parts -> parts[0], parts -> parts[1]));
    // The build makes a folder for each library, whether or not its jar has texts to put there.
    try (Stream<Path> bundled =
        Files.list(Path.of("target/classes/META-INF/licenses")).filter(Files::isDirectory)) {
      assertThat(bundled.map(folder -> folder.getFileName().toString()))
          .containsExactlyInAnyOrderElementsOf(listed.keySet());
    }
    try (ZipFile jar = new ZipFile(installed.resolve("lib/order-producer.jar").toFile())) {
      listed.forEach(
          (library, licence) -> {
            String place =
                "META-INF/licenses/"
                    + (licence.equals("Apache-2.0") ? "Apache-2.0.txt" : library + "/.*LICENSE.*");
            assertThat(
                    jar.stream()
                        .map(ZipEntry::getName)
                        .filter(name -> name.matches(place))
                        .toList())
                .as(library)
                .isNotEmpty()
                .allSatisfy(
                    name ->
                        assertThat(licences.resolve(name.substring("META-INF/licenses/".length())))
                            .isNotEmptyFile());
          });
      assertThat(jar.getEntry("META-INF/licenses/kafka-clients/NOTICE")).isNotNull();
    }
  }

  /** Returns a PATH with the tools that the launcher uses, but for one. */
  private String pathWithout(String missing) throws IOException {
    Path tools = Files.createDirectory(temporary.resolve("tools"));
    Launched.shell(
            "for tool in readlink dirname ls tail tr cksum nice mkdir find grep sleep mv rm;"
                + " do [ $tool = $2 ] || ln -s \"$(type -P $tool)\" \"$1\"; done",
            tools,
            missing)
        .end()
        .exits(0);
    return tools.toString();
  }

  @ParameterizedTest
  @CsvSource({"cksum, 0", "nice, 1"})
  void aMissingToolIsPassedOverInSilence(String tool, int archives) throws IOException {
    environment.put("PATH", pathWithout(tool));
    commitsQuietly(send());
    awaitTheCache();
    assertThat(cached()).hasSize(archives);
  }

  /** Without its first line, the shim stands for a compiled stub such as macOS has. */
  @ParameterizedTest
  @ValueSource(strings = {"#!/bin/sh\n", ""})
  void twoJvmsBehindOneShimGetAnArchiveEach(String firstLine) throws IOException {
    Path shim = Files.createDirectories(temporary.resolve("shims/bin")).resolve("java");
    Files.writeString(
        shim,
        firstLine + "case $* in -Xinternalversion) echo \"$JVM\" ;; *) echo \"$*\" ;; esac\n");
    Files.setPosixFilePermissions(shim, PosixFilePermissions.fromString("rwx------"));
    environment.put("JAVA_HOME", temporary.resolve("shims").toString());
    List<String> archives = new ArrayList<>();
    for (String jvm : List.of("17", "25")) {
      environment.put("JVM", jvm);
      archives.add(
          launch("--version").end().exits(0).out().replaceFirst("(?s).*/([\\d-]+\\.jsa).*", "$1"));
    }
    assertThat(archives).allMatch(name -> name.matches("[\\d-]+\\.jsa")).doesNotHaveDuplicates();
  }

  @Test
  void aSmallHeapGetsASmallYoungGeneration() throws IOException {
    environment.putAll(
        Map.of("HOME", "/dev/null", "JAVA_OPTS", "-Xmx100m -XX:+PrintCommandLineFlags"));
    assertThat(launch("--version").end().exits(0).out()).contains("MaxNewSize=" + (48 << 20));
  }
}
