package dev.orderproducer.input;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.input.csv.CsvFormat;
import dev.orderproducer.input.json.EnvelopeFormat;
import dev.orderproducer.input.json.JsonFormat;
import dev.orderproducer.input.json.JsonObjects;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.InputFile;
import dev.orderproducer.input.text.RawLines;
import dev.orderproducer.input.text.Stdin;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.input.text.TypedLines;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.ReadingRules;
import dev.orderproducer.order.SeenKeys;
import dev.orderproducer.order.UnfinishedRow;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;

/** The orders in a list of files, one file after another. */
public final class FileOrders implements OrderSource {
  /** The file name that stands for standard input. */
  public static final String STDIN = "-";

  private static final Set<String> STDIN_NAMES = Set.of(STDIN, "/dev/stdin");

  private final List<TextFile> files;
  private final ReadOptions options;
  private final Map<TextFile, CsvFormat> tables;
  private final ReadingRules rules;
  private final FileEnd end;
  private boolean groupsAreTogether;

  private FileOrders(FileOrders same, ReadingRules rules) {
    this.files = same.files;
    this.options = same.options;
    this.tables = same.tables;
    this.end = same.end;
    this.rules = rules;
  }

  private FileOrders(ReadOptions options, FileEnd end) {
    this.files = new ArrayList<>();
    this.tables = new HashMap<>();
    this.rules = ReadingRules.NEWEST;
    this.end = end;
    this.options = options;
  }

  /** Opens the files. Standard input and other pipes are read to their end here. */
  public static FileOrders open(
      List<String> names, ReadOptions options, FileEnd end, Stdin stdin, Notes notes) {
    FileOrders orders = new FileOrders(options, end);
    for (String name : names) {
      String shown = name.equals(STDIN) ? "stdin" : name;
      try {

        InputFile bytes =
            name.equals(STDIN)
                ? InputFile.of(stdin)
                : end.open(Path.of(name), options.formatOf(shown), notes);
        TextFile file = new TextFile(shown, bytes, Format.isGzip(name), options.encoding());
        orders.files.add(file);
        if (end == FileEnd.GROWING) {
          file.treatAsGrowing(
              name.equals(STDIN)
                  ? Instant.now()
                  : Files.getLastModifiedTime(Path.of(name)).toInstant());
        }
        if (name.equals("/dev/tty") || (STDIN_NAMES.contains(name) && stdin.isTerminal())) {
          TypedLines.refuseCut(bytes);
        }
      } catch (BadInputException e) {
        orders.close();
        throw new RefusalException(new Place(shown, e.line()) + ": " + e.getMessage());
      } catch (IOException e) {
        orders.close();
        throw Format.isGzip(name) && !(e instanceof FileSystemException)
            ? new RefusalException(shown + ": " + damaged(e))
            : unreadable(shown, e);
      }
    }
    return orders;
  }

  /**
   * Opens a feed's files. One that cannot be opened is refused when its turn comes. Growing files
   * go oldest first.
   */
  public static List<OrderSource> openEach(
      List<String> names, ReadOptions options, FileEnd end, Stdin stdin, Notes notes) {
    Map<String, Long> modified = new HashMap<>();
    names.forEach(
        name -> modified.put(name, end == FileEnd.GROWING ? new File(name).lastModified() : 0));
    List<OrderSource> files = new ArrayList<>();
    for (String name : names.stream().sorted(Comparator.comparing(modified::get)).toList()) {
      Optional<RefusalException> stray = options.whyStray(name);
      try {
        files.add(
            stray.isPresent()
                ? new Unopened(name, stray.get(), true)
                : open(List.of(name), options, end, stdin, notes));
      } catch (RefusalException e) {
        files.add(new Unopened(name, e, false));
      }
    }
    return files;
  }

  private record Unopened(String name, RefusalException why, boolean isStray)
      implements OrderSource {
    @Override
    public void read(OrderSink sink) {
      throw why;
    }
  }

  @Override
  public String name() {
    return files.get(0).name();
  }

  @Override
  public String fileName() {
    return FilenameUtils.getName(name())
        + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "");
  }

  @Override
  public Optional<Path> path() {
    return files.size() == 1
        ? Optional.of(Path.of(name()).toAbsolutePath().normalize())
        : Optional.empty();
  }

  @Override
  public List<UnfinishedRow> unfinishedRows() {
    return files.stream().flatMap(file -> file.unfinishedRow().stream()).toList();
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
    SeenKeys seen = new SeenKeys(groupsAreTogether);
    OrderSink orders =
        options.tombstones() ? new Tombstones(sink, options.keyFields().size() > 1) : sink;
    files.forEach(file -> read(file, orders, seen));
    groupsAreTogether = !seen.hasRepeat() && files.stream().allMatch(TextFile::hasBeenReadWhole);
  }

  private void read(TextFile file, OrderSink sink, SeenKeys seen) {
    try {
      Format format = options.formatOf(file.name());
      if (end == FileEnd.SETTLED && (format == Format.LINES || format == Format.CSV)) {
        file.refuseCutPipe();
      }
      try (RawLines rawLines = new RawLines(file)) {
        RelayedSink.feed(
            sink,
            orders -> {
              switch (format) {
                case LINES -> new LinesFormat(file, options, orders).read();
                case CSV ->
                    tables
                        .computeIfAbsent(file, unused -> new CsvFormat(file, options))
                        .read(orders, rawLines, seen, rules);
                case JSON -> JsonObjects.read(file, orders, new JsonFormat(options));
                case ENVELOPE ->
                    JsonObjects.read(file, orders, new EnvelopeFormat(options, orders::note));
              }
            });
      }
      file.wasReadToItsEnd();
    } catch (BadInputException e) {
      sink.stopped(file.at(e.line()), e.complaint());
    } catch (CharacterCodingException e) {
      BadInputException why = file.whyNotText();
      sink.stopped(file.at(why.line()), why.complaint());
    } catch (IOException e) {
      if (!Format.isGzip(file.name())) {
        throw unreadable(file.name(), e);
      }
      sink.stopped(file.at(0), damaged(e));
    }
  }

  private static Complaint damaged(IOException inGzip) {
    return new Complaint(
        "the gzip data is cut short or damaged ("
            + requireNonNullElse(inGzip.getMessage(), "it ends early")
            + ")",
        "fetch the file again");
  }

  @Override
  public OrderSource readBy(ReadingRules other) {
    return other.equals(rules) ? this : new FileOrders(this, other);
  }

  @Override
  public boolean readsDifferently(ReadingRules one, ReadingRules other) {
    return (options.csv().shaping().group() != null
            && one.keepsEmptyItems() != other.keepsEmptyItems())
        || (!Boolean.FALSE.equals(options.csv().trim()) && !one.padding().equals(other.padding()));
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
