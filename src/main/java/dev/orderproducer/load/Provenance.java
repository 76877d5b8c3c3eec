package dev.orderproducer.load;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.json.JsonObject;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What version 3 of a checkpoint knows of its input.
 *
 * @param file the base name, or null
 * @param firsts in a per-file load, the digest of each order that has been its first
 * @param gaps null where rows were set aside in places that are unknown or too many
 * @param perFile only in the record of a per-file load as a whole: the flags that shape its orders
 */
public record Provenance(
    @Nullable String file,
    List<String> firsts,
    @Nullable List<Gap> gaps,
    @Nullable SortedMap<String, String> perFile) {
  static final Provenance NONE = new Provenance(null, List.of(), List.of(), null);

  /** For a checkpoint that covers so many orders. */
  Provenance upTo(long orders) {
    List<Gap> passed = requireNonNull(gaps).stream().filter(gap -> gap.orders() < orders).toList();
    return new Provenance(file, firsts, passed.size() > Gap.MAX ? null : passed, perFile);
  }

  JsonObject addTo(JsonObject json, boolean hasRejects) {
    if (file != null) {
      json.with("file", file);
    }
    if (!firsts.isEmpty()) {
      json.with("firstOrders", firsts);
    }
    if (gaps != null && hasRejects) {
      json.with(
          "gaps",
          gaps.stream()
              .map(gap -> new JsonObject().with("orders", gap.orders()).with("next", gap.next()))
              .toList());
    }
    return perFile == null ? json : json.with("perFile", JsonObject.of(perFile));
  }

  static Provenance of(JsonObject json, boolean hasRejects) {
    return new Provenance(
        json.text("file").orElse(null),
        json.get("firstOrders") instanceof List<?> all
            ? all.stream().map(String::valueOf).toList()
            : List.of(),
        json.get("gaps") == null && hasRejects
            ? null
            : json.objects("gaps").stream()
                .map(
                    gap ->
                        new Gap(gap.wholeNumber("orders").orElse(-1L), gap.text("next").orElse("")))
                .toList(),
        json.get("perFile") instanceof JsonObject flags ? flags.texts() : null);
  }
}
