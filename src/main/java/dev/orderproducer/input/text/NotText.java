package dev.orderproducer.input.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.problem.Advice;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/** Why a file could not be decoded. It is read again to find out, so good files pay nothing. */
final class NotText {
  /** Half of a surrogate pair, which alone is in no text. */
  private static final char BAD_BYTE = '\uDFFF';

  private static final int START_CHARS = 400;

  private NotText() {}

  /**
   * Another --encoding is advised only where it could be right, since one that fits nothing still
   * decodes.
   */
  static BadInputException explain(InputStream bytes, Charset encoding) throws IOException {
    CharsetDecoder decoder =
        encoding
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(BAD_BYTE));
    long line = 1;
    long badLine = 0;
    boolean hasAccents = false;
    boolean hasNul = false;
    StringBuilder start = new StringBuilder();
    char[] chars = new char[64 * 1024];
    try (Reader in = new InputStreamReader(bytes, decoder)) {
      char previous = 0;
      for (int read; !(badLine > 0 && (hasAccents || hasNul)) && (read = in.read(chars)) > 0; ) {
        start.append(chars, 0, Math.min(read, START_CHARS - start.length()));
        for (int i = 0; i < read; previous = chars[i++]) {
          boolean bad = chars[i] == BAD_BYTE && !Character.isHighSurrogate(previous);
          badLine = bad && badLine == 0 ? line : badLine;
          hasAccents |= !bad && chars[i] > 0x7f;
          hasNul |= chars[i] == 0;
          line += chars[i] == '\r' || (chars[i] == '\n' && previous != '\r') ? 1 : 0;
        }
      }
    }
    if (start.indexOf("\"tstype\"") >= 0
        || (start.indexOf("\"offset\"") >= 0 && start.indexOf("\"payload\"") >= 0)) {
      return new BadInputException(badLine, TextFile.KCAT_CANNOT_DUMP_BINARY);
    }
    String fault = "this is not " + encoding + " text";
    if (hasNul) {
      return new BadInputException(
          badLine,
          fault + " but binary data",
          Advice.flag("--format", "give bytes as value_base64, with --format envelope"));
    }
    return hasAccents && encoding.equals(UTF_8)
        ? new BadInputException(
            badLine,
            fault + ", though other accented text in the file is",
            Advice.of("mend this line")
                .or(
                    Advice.flag(
                        "--encoding",
                        "if the whole file is in another multi-byte encoding, name that with"
                            + " --encoding")))
        : new BadInputException(
            badLine,
            fault,
            Advice.flag(
                "--encoding",
                "name the file's encoding with --encoding, such as windows-1252, and check the"
                    + " result with --dry-run"));
  }
}
