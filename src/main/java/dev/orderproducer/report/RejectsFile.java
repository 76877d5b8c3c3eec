package dev.orderproducer.report;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.Rejects;
import dev.orderproducer.order.Problem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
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
    return file.cutAt(Long.MAX_VALUE);
  }

  @Override
  public void backTo(long mark) {
    var unused = file.cutAt(mark);
  }

  @Override
  public void add(Problem problem, String text) {
    file.add(JsonReport.problem(problem).with("text", text));
  }

  /** By a rename, so that a kill leaves the old file or the new one. */
  @Override
  public void save() {
    try {
      boolean exists = Files.exists(file.path);
      if (exists && !Files.isRegularFile(file.path)) {
        write(file.path);
        return;
      }
      Path target = exists ? file.path.toRealPath() : file.path.toAbsolutePath();
      Path next =
          Files.createTempFile(
              requireNonNull(target.getParent()), ".rejects-", ".tmp", SideFile.privately());
      try {
        write(next);
        Files.move(next, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        next.toFile().delete();
      }
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  private void write(Path path) throws IOException {
    try (OutputStream out = Files.newOutputStream(path)) {
      file.moveTo(out);
    }
  }

  @Override
  public void close() {
    file.close();
  }
}
