package dev.orderproducer.cli.options;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.input.FileEnd;
import dev.orderproducer.input.FileOrders;
import dev.orderproducer.job.CheckOptions;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.Terms;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags for a load that is run again and again as its files come. */
public final class FeedOptions {
  @Option(
      names = "--per-file",
      description =
          "Give each file a checkpoint of its own, so that each order of a folder is sent once.")
  public boolean perFile;

  @Option(
      names = "--growing",
      description = "The files are still being appended to. Send their whole lines.")
  public boolean growing;

  @Option(
      names = "--once-per",
      paramLabel = "key|change|order|file",
      converter = Choice.class,
      description =
          "With --per-file, what is sent once: each key, each change to a key's row, each key with"
              + " its value, or each file. Default: a key that comes again refuses its file.")
  @Nullable OncePer oncePer;

  static final class Choice implements ITypeConverter<OncePer> {
    @Override
    public OncePer convert(String text) {
      return OncePer.typed().stream()
          .filter(choice -> choice.toString().equalsIgnoreCase(text))
          .findFirst()
          .orElseThrow(
              () -> new TypeConversionException("'" + text + "' is none of " + OncePer.typed()));
    }
  }

  public FileEnd fileEnd(boolean isLoad, List<String> files) {
    Usage.require(
        !(perFile || growing) || (isLoad && !files.isEmpty()),
        (perFile ? "--per-file" : "--growing") + " needs --load-id and files.");
    return growing ? FileEnd.GROWING : isLoad ? FileEnd.SETTLED : FileEnd.ANY;
  }

  public Terms toTerms(
      boolean isLoad, boolean readsCsv, Flags flags, CheckOptions check, List<String> files) {
    Usage.require(perFile || oncePer == null, "--once-per needs --per-file.");
    Terms.Kind kind = perFile ? Terms.Kind.FEED : isLoad ? Terms.Kind.ONE_INPUT : Terms.Kind.PLAIN;
    Terms withoutKeys = new Terms(kind, OncePer.unlessGiven(false), growing, readsCsv, flags);
    if (!perFile) {
      return withoutKeys;
    }
    Usage.require(check.expect() == null, "Give --expect or --per-file, not both.");
    Usage.require(
        !files.contains(FileOrders.STDIN),
        "--per-file knows a file by its name too, and stdin has none; save it first.");
    Terms terms =
        withoutKeys.with(requireNonNullElse(oncePer, OncePer.unlessGiven(withoutKeys.hasKeys())));
    Optional<String> unfit = terms.oncePer().whyUnfitFor(terms);
    Usage.require(unfit.isEmpty(), unfit.orElse(""));
    return terms;
  }
}
