package dev.orderproducer.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the rows of a table the spelling of {@link ComparedOrder} by moving their bytes, which is
 * several times faster than parsing them. It takes only an object that has the names of an earlier
 * one, and values that are already spelled as they would be written. It may have a space after each
 * comma and colon, as Python and PostgreSQL write them.
 */
final class FlatRow {
  private static final String SHORT_ESCAPES = "\"\\bfnrt";
  private static final List<byte[]> WORDS =
      Stream.of("null", "true", "false").map(word -> word.getBytes(UTF_8)).toList();
  private static final int MAX_NUMBER_BYTES = 100;

  final List<String> respelledNames;

  /** Each name with its quotes and its colon, in the sequence of the input. */
  private final byte[][] labels;

  /** Which value comes at each place of the result, and its label there. */
  private final int[] sources;

  private final byte[][] sortedLabels;

  private final int bytesBesideValues;
  private final int[] starts;
  private final int[] ends;

  /** There must be at least one name. Each is spelled as the second list has it. */
  FlatRow(List<String> names, List<String> respelled) {
    respelledNames = respelled;
    labels = names.stream().map(FlatRow::label).toArray(byte[][]::new);
    sources =
        IntStream.range(0, names.size())
            .boxed()
            .sorted(Comparator.comparing(respelled::get))
            .mapToInt(Integer::intValue)
            .toArray();
    sortedLabels =
        Arrays.stream(sources).mapToObj(i -> label(respelled.get(i))).toArray(byte[][]::new);
    bytesBesideValues = 1 + Arrays.stream(sortedLabels).mapToInt(label -> 1 + label.length).sum();
    starts = new int[names.size()];
    ends = new int[names.size()];
  }

  private static byte[] label(String name) {
    byte[] object = Json.toBytes(new JsonObject().with(name, null));
    return Arrays.copyOfRange(object, 1, object.length - "null}".length());
  }

  /** Returns null for a text that is not such a row. */
  byte @Nullable [] respelled(byte[] text) {
    if (text.length == 0 || text[text.length - 1] != '}') {
      return null;
    }
    int at = 0;
    int size = bytesBesideValues;
    for (int i = 0; i < labels.length; i++) {
      if (text[at] != markBefore(i)) {
        return null;
      }
      at = pastSpace(text, at + 1);
      if (!has(text, at, labels[i])) {
        return null;
      }
      starts[i] = pastSpace(text, at + labels[i].length);
      at = endOfValue(text, starts[i]);
      if (at < 0) {
        return null;
      }
      ends[i] = at;
      size += at - starts[i];
    }
    return at == text.length - 1 ? sorted(text, size) : null;
  }

  private byte[] sorted(byte[] text, int size) {
    ByteBuffer result = ByteBuffer.allocate(size);
    for (int i = 0; i < sources.length; i++) {
      int start = starts[sources[i]];
      result.put(markBefore(i)).put(sortedLabels[i]).put(text, start, ends[sources[i]] - start);
    }
    return result.put((byte) '}').array();
  }

  private static byte markBefore(int field) {
    return (byte) (field == 0 ? '{' : ',');
  }

  private static int pastSpace(byte[] text, int at) {
    return text[at] == ' ' ? at + 1 : at;
  }

  /** Whether these bytes stand here, with at least one more after them. */
  private static boolean has(byte[] text, int at, byte[] part) {
    return at + part.length < text.length
        && Arrays.equals(text, at, at + part.length, part, 0, part.length);
  }

  /** This and the methods below return -1 for anything that the parser must judge. */
  private static int endOfValue(byte[] text, int start) {
    if (text[start] == '"') {
      return endOfString(text, start + 1);
    }
    for (byte[] word : WORDS) {
      if (has(text, start, word)) {
        return start + word.length;
      }
    }
    int first = text[start] == '-' ? start + 1 : start;
    int end = endOfDigits(text, first);
    if (end < 0 || (text[first] == '0' && end > first + 1)) {
      return -1;
    }
    end = text[end] == '.' ? endOfDigits(text, end + 1) : end;
    return end - start > MAX_NUMBER_BYTES ? -1 : end;
  }

  private static int endOfDigits(byte[] text, int start) {
    int at = start;
    while (at < text.length && text[at] >= '0' && text[at] <= '9') {
      at++;
    }
    return at > start && at < text.length ? at : -1;
  }

  private static int endOfString(byte[] text, int start) {
    for (int at = start; at >= 0 && at < text.length - 1; ) {
      byte b = text[at];
      if (b == '"') {
        return at + 1;
      } else if (b == '\\') {
        at = SHORT_ESCAPES.indexOf(text[at + 1]) >= 0 ? at + 2 : -1;
      } else {
        at = b >= ' ' ? at + 1 : endOfCharacter(text, at);
      }
    }
    return -1;
  }

  /**
   * Takes UTF-8's characters of two and three bytes, and neither a surrogate nor an overlong one.
   */
  private static int endOfCharacter(byte[] text, int start) {
    int lead = text[start] & 0xFF;
    int second = text[start + 1] & 0xFF;
    if (lead < 0xC2 || lead > 0xEF || second >> 6 != 2) {
      return -1;
    }
    if (lead < 0xE0) {
      return start + 2;
    }
    boolean isWhole = start + 2 < text.length && (text[start + 2] & 0xFF) >> 6 == 2;
    return isWhole && !(lead == 0xE0 && second < 0xA0) && !(lead == 0xED && second >= 0xA0)
        ? start + 3
        : -1;
  }
}
