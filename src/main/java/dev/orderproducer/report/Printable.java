package dev.orderproducer.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;

/** Makes users' data safe to show: it can neither break a line nor steer a terminal. */
public final class Printable {

  private Printable() {}

  /** Whether the bytes are all from a space to a tilde, and so need no decoding and no escapes. */
  static boolean isPlainAscii(byte[] bytes) {
    for (byte b : bytes) {
      if (b < ' ' || b > '~') {
        return false;
      }
    }
    return true;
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
