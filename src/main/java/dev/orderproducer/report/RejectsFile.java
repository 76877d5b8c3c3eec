package dev.orderproducer.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.orderproducer.job.Rejects;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.problem.Problem;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;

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

  /** The file is replaced by a rename, so that a kill leaves the old one or the new one. */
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
          copyKeptLines(oldFile.get(), new KeptRejects(merge, textsOf(merge)), out);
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

  private static void copyKeptLines(Path oldFile, KeptRejects kept, OutputStream out)
      throws IOException {
    try (BufferedReader lines = linesOf(Files.newInputStream(oldFile))) {
      for (String line; (line = lines.readLine()) != null; ) {
        if (kept.includes(line.getBytes(ISO_8859_1))) {
          out.write((line + "\n").getBytes(ISO_8859_1));
        }
      }
    }
  }

  private Set<Long> textsOf(Merge merge) throws IOException {
    Set<Long> texts = new HashSet<>();
    for (OfFile added : merge.added()) {
      forEachReject(added, reject -> texts.add(KeptRejects.hashOfText(reject)));
    }
    return texts;
  }

  private void forEachReject(OfFile added, IOConsumer<JsonObject> each) throws IOException {
    BufferedReader lines = linesOf(file.waitingBetween(added.lines().from(), added.lines().to()));
    for (String line; (line = lines.readLine()) != null; ) {
      each.accept((JsonObject) requireNonNull(Json.parse(line.getBytes(ISO_8859_1))));
    }
  }

  private void writeWithCheckpoint(OfFile added, String loadId, OutputStream out)
      throws IOException {
    forEachReject(
        added,
        reject -> {
          added
              .checkpoint()
              .ifPresent(number -> reject.with("load", loadId).with("checkpoint", number));
          added.path().ifPresent(path -> reject.with("load", loadId).with("path", path));
          out.write(Json.toBytes(reject));
          out.write('\n');
        });
  }

  @Override
  public void close() {
    file.close();
  }
}
