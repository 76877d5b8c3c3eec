package dev.orderproducer.input;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.input.csv.CsvFormat;
import dev.orderproducer.input.json.EnvelopeFormat;
import dev.orderproducer.input.json.JsonFormat;
import dev.orderproducer.input.json.JsonObjects;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.InputFile;
import dev.orderproducer.input.text.Stdin;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.input.text.TypedLines;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Place;
import dev.orderproducer.run.FailureException;
import dev.orderproducer.run.RefusalException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The orders in a list of files, one file after another. */
public final class FileOrders implements OrderSource {
  /** The file name that stands for standard input. */
  public static final String STDIN = "-";

  private static final Set<String> STDIN_NAMES = Set.of(STDIN, "/dev/stdin");

  private final List<TextFile> files = new ArrayList<>();
  private final ReadOptions options;
  private final Map<TextFile, CsvFormat> tables = new HashMap<>();
  private boolean refusesCutPipes;

  private FileOrders(ReadOptions options) {
    this.options = options;
  }

  /** Opens the files. Standard input and other pipes are read to their end here. */
  public static FileOrders open(List<String> names, ReadOptions options, Stdin stdin) {
    FileOrders orders = new FileOrders(options);
    for (String name : names) {
      String shown = name.equals(STDIN) ? "stdin" : name;
      try {
        InputFile bytes = name.equals(STDIN) ? InputFile.of(stdin) : InputFile.of(Path.of(name));
        orders.files.add(new TextFile(shown, bytes, Format.isGzip(name), options.encoding()));
        if (name.equals("/dev/tty") || (STDIN_NAMES.contains(name) && stdin.isTerminal())) {
          TypedLines.refuseCut(bytes);
        }
      } catch (BadInputException e) {
        orders.close();
        throw new RefusalException(new Place(shown, e.line()) + ": " + e.getMessage());
      } catch (IOException e) {
        orders.close();
        throw unreadable(shown, e);
      }
    }
    return orders;
  }

  /** A load would commit a cut last line for good, and then refuse the whole export. */
  public void refuseCutPipes() {
    refusesCutPipes = true;
  }

  @Override
  public long size() {
    return files.stream().mapToLong(file -> file.bytes().size()).sum();
  }

  @Override
  public long position() {
    return files.stream().mapToLong(file -> file.bytes().position()).sum();
  }

  @Override
  public void read(OrderSink sink) {
    files.forEach(file -> file.bytes().rewind());
    files.forEach(file -> read(file, sink));
  }

  private void read(TextFile file, OrderSink sink) {
    try {
      Format format = options.formatOf(file.name());
      if (refusesCutPipes && (format == Format.LINES || format == Format.CSV)) {
        file.refuseCutPipe();
      }
      switch (format) {
        case LINES -> new LinesFormat(file, options, sink).read();
        case CSV -> tables.computeIfAbsent(file, unused -> new CsvFormat(file, options)).read(sink);
        case JSON -> JsonObjects.read(file, sink, new JsonFormat(options));
        case ENVELOPE -> JsonObjects.read(file, sink, new EnvelopeFormat(options, sink::note));
      }
      file.wasReadToItsEnd();
    } catch (BadInputException e) {
      sink.stopped(file.at(e.line()), String.valueOf(e.getMessage()));
    } catch (CharacterCodingException e) {
      BadInputException why = file.whyNotText();
      sink.stopped(file.at(why.line()), String.valueOf(why.getMessage()));
    } catch (IOException e) {
      if (!Format.isGzip(file.name())) {
        throw unreadable(file.name(), e);
      }
      sink.stopped(
          file.at(0),
          "the gzip data is cut short or damaged ("
              + requireNonNullElse(e.getMessage(), "it ends early")
              + "); fetch the file again");
    }
  }

  @Override
  public boolean wasTrimmed() {
    return tables.values().stream().anyMatch(CsvFormat::wasTrimmed);
  }

  /** Only a wrong path is a refusal. After a read error the same command may well work. */
  private static RuntimeException unreadable(String name, IOException e) {
    if (e instanceof NoSuchFileException) {
      return new RefusalException(name + ": no such file; check the path.");
    }
    if (e instanceof AccessDeniedException) {
      return new RefusalException(name + ": permission denied; check who may read it.");
    }
    if (e instanceof FileSystemException path && !Files.exists(Path.of(name))) {
      return new RefusalException(name + ": " + path.getReason() + "; check the path.");
    }
    return new FailureException(name + ": cannot read it (" + e.getMessage() + ").", e);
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
