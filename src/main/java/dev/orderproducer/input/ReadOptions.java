package dev.orderproducer.input;

import dev.orderproducer.lifecycle.RefusalException;
import java.io.File;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How to read files: the input flags, with null for one that was not given. */
public record ReadOptions(
    @Nullable String topic,
    @Nullable Format format,
    @Nullable Charset encoding,
    @Nullable String keySeparator,
    List<String> keyFields,
    boolean noKey,
    CsvOptions csv,
    Set<Preserved> preserve,
    @Nullable String timestampField,
    boolean tombstones) {

  public static final String DEFAULT_TOPIC = "orders";

  /** The extensions that browsers and upload tools give to a file until it is complete. */
  private static final Set<String> UNFINISHED =
      Set.of("part", "partial", "filepart", "crdownload", "tmp");

  /** The fields of an envelope that apply only when asked for. */
  public enum Preserved {
    PARTITION,
    TIMESTAMP
  }

  public Format formatOf(String file) {
    Format.refuseWorkbook(file);
    if (new File(file).isDirectory() && !file.equals("-")) {
      throw new RefusalException(file + ": this is a directory; name the files in it.");
    }
    return format == null ? Format.of(file) : format;
  }

  /** Why something that a feed's pattern has matched is no file that these flags can read. */
  public Optional<RefusalException> whyStray(String file) {
    // Java puts U+FFFD in place of each byte that the locale's encoding cannot read.
    if (file.contains("\uFFFD")) {
      return Optional.of(
          new RefusalException(
              "Its name is not text in this locale; rename it, or if the name is UTF-8, set"
                  + " LC_ALL=C.UTF-8."));
    }
    if (UNFINISHED.contains(Format.extension(file))) {
      return Optional.of(
          new RefusalException(
              "By the extension it is still being written; give it its final name once it is"
                  + " complete."));
    }
    try {
      Format own = formatOf(file);
      boolean wantsATable =
          timestampField != null
              || ((noKey || !keyFields.isEmpty()) && keySeparator == null && !tombstones);
      return (own == Format.LINES && wantsATable) || (own != Format.CSV && !csv.shaping().isEmpty())
          ? Optional.of(
              new RefusalException(
                  "It would be read as %s, which the feed's flags do not fit; leave it out, or give it a feed of its own."
                      .formatted(own)))
          : Optional.empty();
    } catch (RefusalException e) {
      return Optional.of(e);
    }
  }

  /** The names of the key's fields, as a key of several spells them. */
  public List<String> keyNames() {
    return keyFields.stream().map(field -> new KeyField(field).nameInKey()).toList();
  }

  public String topicOrDefault() {
    return topic == null ? DEFAULT_TOPIC : topic;
  }
}
