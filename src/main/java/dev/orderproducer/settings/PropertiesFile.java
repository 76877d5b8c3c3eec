package dev.orderproducer.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.wording.Quoted;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.common.utils.Utils;

/** The file of {@code --command-config} or {@code --profile}. */
public final class PropertiesFile {
  private static final String ENDING = ".properties";

  private PropertiesFile() {}

  public static Path ofProfile(String name) {
    Path folder =
        Path.of(
            StringUtils.defaultIfBlank(
                System.getenv("XDG_CONFIG_HOME"),
                requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"))
                    + "/.config"),
            "order-producer");
    List<String> known =
        Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
            .filter(file -> file.endsWith(ENDING))
            .map(FilenameUtils::removeExtension)
            .sorted()
            .toList();
    if (!known.contains(name)) {
      throw new RefusalException(
          "There is no profile %s; %s has %s."
              .formatted(
                  Quoted.of(name),
                  folder,
                  known.isEmpty() ? "no NAME" + ENDING + " files" : Quoted.list(known)));
    }
    return folder.resolve(name + ENDING);
  }

  static Map<String, String> read(Path file) {
    Properties properties = new Properties();
    try {
      // Latin-1, as Kafka's tools read it. A byte order mark would hide the first property.
      String text = Files.readString(file, ISO_8859_1).replaceFirst("^\u00EF\u00BB\u00BF", "");
      properties.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException e) {
      String why =
          e instanceof NoSuchFileException
              ? "no such file"
              : "cannot read it as properties (" + e + ")";
      throw new RefusalException("--command-config " + file + ": " + why + ".");
    }
    return Utils.propsToStringMap(properties);
  }
}
