package dev.orderproducer.format;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Refusal;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipException;

/** The orders in a list of files, one file after another. */
public final class FileOrders implements OrderSource, AutoCloseable {
  /** The file name that stands for standard input. */
  public static final String STDIN = "-";

  private final List<TextFile> files = new ArrayList<>();
  private final ReadOptions options;

  private FileOrders(ReadOptions options) {
    this.options = options;
  }

  /** Opens the files. Standard input and other pipes are read to their end here. */
  public static FileOrders open(List<String> names, ReadOptions options, InputStream stdin) {
    FileOrders orders = new FileOrders(options);
    for (String name : names) {
      String shown = name.equals(STDIN) ? "stdin" : name;
      try {
        InputFile bytes =
            name.equals(STDIN) ? InputFile.spooled(stdin) : InputFile.of(Path.of(name));
        orders.files.add(new TextFile(shown, bytes, options.encoding()));
      } catch (IOException e) {
        orders.close();
        throw new Refusal(shown + ": " + describe(e));
      }
    }
    return orders;
  }

  /** The files' bytes, as they are on disk. */
  public long size() {
    return files.stream().mapToLong(file -> file.bytes().size()).sum();
  }

  /** How many of them the current read has passed. Any thread may ask. */
  public long position() {
    return files.stream().mapToLong(file -> file.bytes().position()).sum();
  }

  @Override
  public void read(OrderSink sink) {
    files.forEach(file -> file.bytes().rewind());
    for (TextFile file : files) {
      try {
        switch (options.formatOf(file.name())) {
          case LINES -> new LinesFormat(file, options, sink).read();
          case CSV -> new CsvFormat(file, options, sink).read();
          case JSON -> JsonObjects.read(file, sink, new JsonFormat(options));
          case ENVELOPE -> JsonObjects.read(file, sink, new EnvelopeFormat(options, sink));
        }
        file.wasReadToItsEnd();
      } catch (BadInput e) {
        sink.problem(file.at(e.line()), describe(e));
      } catch (CharacterCodingException e) {
        sink.problem(file.placeOfFailure(), file.whyNotText());
      } catch (ZipException | EOFException e) {
        sink.problem(
            file.at(0),
            "the gzip data is cut short or damaged ("
                + requireNonNullElse(e.getMessage(), "it ends early")
                + "); fetch the file again");
      } catch (IOException e) {
        sink.problem(file.at(0), describe(e));
      }
    }
  }

  private static String describe(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file; check the path";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied; check who may read it";
    }
    return e instanceof BadInput
        ? String.valueOf(e.getMessage())
        : "cannot read it: " + e.getMessage();
  }

  @Override
  public void close() {
    for (TextFile file : files) {
      try {
        file.bytes().close();
      } catch (IOException ignored) {
        // The run's outcome stands, and the system frees a spool when the process ends.
      }
    }
  }
}
