package dev.orderproducer.cli;

import dev.orderproducer.input.text.Stdin;
import dev.orderproducer.report.Tty;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The process's own standard input. */
final class ProcessStdin implements Stdin {
  private static final Path DEVICE = Path.of("/dev/stdin");

  @Override
  public InputStream stream() {
    return System.in;
  }

  @Override
  public boolean isTerminal() {
    return Tty.onStdin();
  }

  @Override
  public boolean isFile() {
    return Files.isRegularFile(DEVICE);
  }

  /** The first file that Java opens and keeps then takes the free descriptor. */
  @Override
  public boolean isClosed() {
    try {
      return Files.isSameFile(DEVICE, Path.of(System.getProperty("java.home"), "lib", "modules"));
    } catch (IOException e) {
      return false;
    }
  }

  /**
   * Only a sibling counts: CI runners and ssh hand their children a pipe that they hold open and
   * never write to. Only Linux tells.
   */
  @Override
  public boolean hasWriter() {
    ProcessHandle self = ProcessHandle.current();
    String ours = target(self, 0);
    return ours.startsWith("pipe:")
        && self.parent().stream()
            .flatMap(ProcessHandle::children)
            .anyMatch(sibling -> !sibling.equals(self) && target(sibling, 1).equals(ours));
  }

  private static String target(ProcessHandle process, int descriptor) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/fd/" + descriptor))
          .toString();
    } catch (IOException e) {
      return "";
    }
  }
}
