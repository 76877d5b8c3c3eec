package dev.orderproducer.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.Rejects;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Problem;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.OptionalLong;

/** {@code --rejects}. */
public final class RejectsFile implements Rejects {
  private final SideFile file;
  private final long limit;

  public RejectsFile(Path path, long limit) {
    this.file = new SideFile("--rejects", path);
    this.limit = limit;
  }

  @Override
  public OptionalLong limit() {
    return OptionalLong.of(limit);
  }

  @Override
  public long mark() {
    return file.waitingBytes();
  }

  @Override
  public void add(Problem problem, String text) {
    file.add(JsonReport.problem(problem).with("text", text));
  }

  /** By a rename, so that a kill leaves the old file or the new one. */
  @Override
  public void save(Update update) {
    try {
      boolean exists = Files.exists(file.path);
      if (exists && !Files.isRegularFile(file.path)) {
        write(file.path, Optional.empty(), update);
        return;
      }
      Path target = exists ? file.path.toRealPath() : file.path.toAbsolutePath();
      Path next =
          Files.createTempFile(
              requireNonNull(target.getParent()), ".rejects-", ".tmp", SideFile.privately());
      try {
        write(next, exists ? Optional.of(target) : Optional.empty(), update);
        Files.move(next, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        next.toFile().delete();
      }
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  private void write(Path path, Optional<Path> oldFile, Update update) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(path))) {
      if (update instanceof Replace replace) {
        file.waitingBetween(replace.lines().from(), replace.lines().to()).transferTo(out);
      } else if (update instanceof Merge merge) {
        if (oldFile.isPresent()) {
          copyKeptLines(oldFile.get(), merge, out);
        }
        for (OfFile added : merge.added()) {
          writeWithCheckpoint(added, merge.loadId(), out);
        }
      }
    }
  }

  /** Latin-1 gives every byte back as it was, whatever has been written into the file. */
  private static BufferedReader linesOf(InputStream in) {
    return new BufferedReader(new InputStreamReader(in, ISO_8859_1));
  }

  private static void copyKeptLines(Path oldFile, Merge merge, OutputStream out)
      throws IOException {
    try (BufferedReader lines = linesOf(Files.newInputStream(oldFile))) {
      for (String line; (line = lines.readLine()) != null; ) {
        if (isKept(line.getBytes(ISO_8859_1), merge)) {
          out.write((line + "\n").getBytes(ISO_8859_1));
        }
      }
    }
  }

  private static boolean isKept(byte[] line, Merge merge) {
    JsonObject reject;
    try {
      reject = Json.parse(line) instanceof JsonObject object ? object : new JsonObject();
    } catch (IOException e) {
      // No run wrote this line, so none may erase it.
      return true;
    }
    Optional<String> load = reject.text("load");
    if (load.isEmpty()) {
      return reject.text("file").filter(merge.continuingFiles()::contains).isEmpty();
    }
    return !load.get().equals(merge.loadId())
        || reject
            .wholeNumber("checkpoint")
            .filter(number -> number > 0)
            .map(number -> merge.keptCheckpoints().get(number.intValue()))
            .orElse(true);
  }

  private void writeWithCheckpoint(OfFile added, String loadId, OutputStream out)
      throws IOException {
    BufferedReader lines = linesOf(file.waitingBetween(added.lines().from(), added.lines().to()));
    for (String line; (line = lines.readLine()) != null; ) {
      JsonObject reject = (JsonObject) requireNonNull(Json.parse(line.getBytes(ISO_8859_1)));
      added
          .checkpoint()
          .ifPresent(number -> reject.with("load", loadId).with("checkpoint", number));
      out.write(Json.toBytes(reject));
      out.write('\n');
    }
  }

  @Override
  public void close() {
    file.close();
  }
}
