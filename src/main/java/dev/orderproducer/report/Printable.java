package dev.orderproducer.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;

/** Makes users' data safe to show: it can neither break a line nor steer a terminal. */
public final class Printable {
  private Printable() {}

  /** Whether the bytes are UTF-8 without control characters, and so need no escapes. */
  static boolean isPlain(byte[] bytes) {
    boolean isAscii = true;
    for (int i = 0; i < bytes.length; i++) {
      byte b = bytes[i];
      if (b < ' ' || b > '~') {
        // The controls from U+0080 to U+009F start with C2.
        if (b >= 0 || (b == (byte) 0xC2 && i + 1 < bytes.length && bytes[i + 1] < (byte) 0xA0)) {
          return false;
        }
        isAscii = false;
      }
    }
    return isAscii || Json.isText(bytes);
  }

  /** Escapes control characters, and nothing else. */
  static String of(String text) {
    return append(new StringBuilder(text.length()), text).toString();
  }

  /** The same for UTF-8 bytes. A byte that is not text is shown as {@code \xNN}. */
  public static String of(byte[] bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer chars = CharBuffer.allocate(bytes.length);
    StringBuilder out = new StringBuilder(bytes.length);
    while (in.hasRemaining()) {
      boolean stoppedAtBadByte = decoder.decode(in, chars.clear(), true).isError();
      append(out, chars.flip().toString());
      if (stoppedAtBadByte) {
        out.append("\\x").append(HexFormat.of().toHexDigits(in.get()));
      }
    }
    return out.toString();
  }

  private static StringBuilder append(StringBuilder out, String text) {
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)) {
        out.append(text, copied, i).append(escape(c));
        copied = i + 1;
      }
    }
    return out.append(copied == 0 ? text : text.substring(copied));
  }

  private static String escape(char control) {
    return switch (control) {
      case '\t' -> "\\t";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      default -> "\\u" + HexFormat.of().toHexDigits(control);
    };
  }
}
