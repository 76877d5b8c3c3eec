package dev.orderproducer.testing;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;

/** The shell examples in the docs, run as they stand. */
public final class Recipes {
  private Recipes() {}

  /** The first block of shell under a heading. */
  public static String in(String page, String heading) throws IOException {
    return in(page, heading, "sh");
  }

  public static String in(String page, String heading, String language) throws IOException {
    Matcher block =
        Pattern.compile("(?s)## " + Pattern.quote(heading) + ".*?```" + language + "\n(.*?)```")
            .matcher(Files.readString(Path.of(page)));
    assertThat(block.find()).as(heading).isTrue();
    return block.group(1);
  }

  /**
   * Runs in a folder that has the docs, where {@code order-producer} is the jar on the tests'
   * broker.
   */
  public static Ended run(String script, Path folder) throws IOException {
    if (Files.notExists(folder.resolve("docs"))) {
      PathUtils.copyDirectory(Path.of("docs"), folder.resolve("docs"));
    }
    return Launched.shell(
            """
            set -eo pipefail; cd "$1"; cluster=$2; options=("${@:3}"); export XDG_CONFIG_HOME=$1
            order-producer() {
              [[ $* == *--profile* ]] || set -- -b "$cluster" "$@"
              "$JAVA" -XX:TieredStopAtLevel=1 "${options[@]}" -jar "$JAR" "$@"
            }
            """
                + script,
            folder,
            KAFKA.bootstrap(),
            ClassArchive.OPTIONS)
        .end();
  }
}
