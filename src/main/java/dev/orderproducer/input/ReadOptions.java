package dev.orderproducer.input;

import dev.orderproducer.run.RefusalException;
import java.io.File;
import java.nio.charset.Charset;
import java.util.List;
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
    Set<Preserved> preserve) {

  public static final String DEFAULT_TOPIC = "orders";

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

  /** The names of the key's fields, as a key of several spells them. */
  public List<String> keyNames() {
    return keyFields.stream().map(field -> new KeyField(field).nameInKey()).toList();
  }

  public String topicOrDefault() {
    return topic == null ? DEFAULT_TOPIC : topic;
  }
}
