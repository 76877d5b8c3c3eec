package dev.orderproducer.input;

import dev.orderproducer.lifecycle.RefusalException;
import java.io.File;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.StringUtils;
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

  public boolean givesKeys() {
    return !keyFields.isEmpty() || keySeparator != null || format == Format.ENVELOPE;
  }

  /** The flags that shape an order, as a per-file load keeps them. */
  public SortedMap<String, String> stored() {
    SortedMap<String, String> flags = new TreeMap<>();
    BiConsumer<String, @Nullable Object> put =
        (flag, value) ->
            Optional.ofNullable(value)
                .filter(given -> !given.equals(List.of()))
                .ifPresent(
                    given ->
                        flags.put(
                            flag,
                            given instanceof List<?> all
                                ? StringUtils.join(all, ",")
                                : given.toString()));
    put.accept("--topic", format == Format.ENVELOPE ? topic : topicOrDefault());
    put.accept("--format", format);
    put.accept("--encoding", encoding);
    put.accept("--key-separator", keySeparator);
    put.accept("--key-field", keyFields);
    put.accept("--no-key", noKey ? "" : null);
    put.accept("--delimiter", csv.delimiter());
    put.accept("--quote", csv.quote());
    put.accept("--columns", csv.columns());
    put.accept("--skip-lines", csv.skipLines() == 0 ? null : csv.skipLines());
    put.accept(
        "--skip-footer",
        csv.skipFooter() == null || csv.skipFooter() == 0 ? null : csv.skipFooter());
    put.accept("--trim", csv.trim());
    put.accept("--rename", new TreeMap<>(csv.shaping().renames()).entrySet().stream().toList());
    put.accept("--set", List.copyOf(csv.shaping().constants().entrySet()));
    put.accept("--null", csv.shaping().nullText());
    put.accept("--group-into", csv.shaping().group());
    return flags;
  }

  public String topicOrDefault() {
    return topic == null ? DEFAULT_TOPIC : topic;
  }
}
