package dev.orderproducer.input;

import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.InputFile;
import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Notes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** What a run makes of a file's last line, which a writer may be in the middle of. */
public enum FileEnd {
  /** The file's end is taken as it is. */
  ANY,
  /** A load would commit a cut line for good, so the file must have come to rest. */
  SETTLED,
  /** It waits for the next run, unless it is whole. */
  GROWING;

  private static final Duration REST = Duration.ofSeconds(2);

  InputFile open(Path path, Format format, Notes notes) throws IOException {
    // JSON shows by itself that it is cut.
    if (this == SETTLED
        && (format == Format.LINES || format == Format.CSV)
        && Files.isRegularFile(path)
        && !Format.isGzip(path.toString())) {
      FileTime seen = Files.getLastModifiedTime(path);
      InputFile bytes = InputFile.of(path);
      Duration left =
          Collections.min(
              List.of(REST, Duration.between(Instant.now(), seen.toInstant().plus(REST))));
      if (!left.isNegative() && lacksLineEnd(path, bytes.size())) {
        notes.note(
            path
                + " has no last line end; waiting a moment to see whether it is still being"
                + " written.");
        Background.sleep(left);
        if (Files.size(path) != bytes.size() || !Files.getLastModifiedTime(path).equals(seen)) {
          throw new BadInputException(
              0,
              "it is still being written",
              "run again when it is complete, or if it keeps growing," + " add --growing");
        }
      }
      return bytes;
    }
    return this == GROWING ? InputFile.held(path) : InputFile.of(path);
  }

  private static boolean lacksLineEnd(Path path, long size) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return size > 0 && in.skip(size - 1) >= 0 && "\r\n".indexOf(in.read()) < 0;
    }
  }
}
