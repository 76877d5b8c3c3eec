package dev.orderproducer.schema.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.schema.convert.FieldType.Binary;
import dev.orderproducer.schema.convert.FieldType.Chosen;
import dev.orderproducer.schema.convert.FieldType.Decimal;
import dev.orderproducer.schema.convert.FieldType.ListOf;
import dev.orderproducer.schema.convert.FieldType.MapOf;
import dev.orderproducer.schema.convert.FieldType.NullValue;
import dev.orderproducer.schema.convert.FieldType.Opaque;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.Union;
import dev.orderproducer.wording.Quoted;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Base64;
import org.jspecify.annotations.Nullable;

/** Finds the one branch of a union that fits every field of a value. */
final class Unions {
  /** How one choice ended. */
  private record Choice(
      @Nullable Chosen chosen, @Nullable ConversionException failure, List<String> dropped) {}

  private record Question(Union union, Converter.Leeway leeway) {}

  private final Converter converter;
  private final IdentityHashMap<Union, Branches> branches = new IdentityHashMap<>();
  private int attemptsUnderWay;

  /**
   * Without these answers, unions inside each other would try an order's parts exponentially often.
   */
  private IdentityHashMap<Object, Map<Question, Choice>> known = new IdentityHashMap<>();

  Unions(Converter converter) {
    this.converter = converter;
  }

  void forget() {
    if (!known.isEmpty()) {
      known = new IdentityHashMap<>();
    }
  }

  Object choose(Union union, @Nullable Object input, Row.Notation notation, Converter.Leeway leeway)
      throws ConversionException {
    List<FieldType> types = union.branches();
    int nullBranch = types.indexOf(Simple.NULL);
    String cell = Converter.isCells(notation) && input instanceof String text ? text : "";
    if (input == null
        && !Converter.isCells(notation)
        && types.get(types.size() - 1) instanceof NullValue only) {
      return new Chosen(types.size() - 1, converter.convert(only, null, notation, leeway));
    }
    if (input == null
        || (Converter.isNullWord(cell.strip())
            && types.stream().noneMatch(type -> Converter.takesAsText(type, cell)))) {
      if (nullBranch < 0) {
        throw new ConversionException("it is null, which the schema does not allow");
      }
      return new Chosen(nullBranch, null);
    }
    int named = wrapped(union, input, notation);
    if (types.size() == 2 && nullBranch >= 0 && named < 0) {
      int before = converter.dropped.size();
      Object value = converter.convert(types.get(1 - nullBranch), input, notation, leeway);
      for (int i = before; i < converter.dropped.size(); i++) {
        requireNoWrapper(union, converter.dropped.get(i));
      }
      return new Chosen(1 - nullBranch, value);
    }
    if (converter.keepsJsonTypes() && !Converter.isCells(notation)) {
      // The bytes are the same in any branch, and the validator says whether one fits.
      return converter.verbatim(input);
    }
    if (cell.startsWith("{") && isWrapping(union, cell)) {
      return choose(union, Converter.parse(cell.getBytes(UTF_8)), Row.Notation.JSON, leeway);
    }
    if (named >= 0 && ((JsonObject) input).value(0) instanceof String) {
      refuseAvroJson(union, types.get(named));
    }
    Choice choice =
        attemptsUnderWay > 0 && (input instanceof JsonObject || input instanceof List)
            ? remembered(union, input, notation, leeway)
            : search(union, input, notation, leeway);
    if (choice.chosen() == null) {
      throw requireNonNull(choice.failure());
    }
    converter.dropped.addAll(choice.dropped());
    return choice.chosen();
  }

  /** Nothing else wraps a string for a decimal, or bytes that need no wrapper. */
  private static void refuseAvroJson(Union union, FieldType named) throws ConversionException {
    if (named instanceof Decimal
        || (named instanceof Binary && union.branches().size() == 2 && union.allowsNull())) {
      throw avroJson();
    }
  }

  private static ConversionException avroJson() {
    return new ConversionException(
        "it is in Avro's own JSON, where each character of the string is a byte",
        "export the orders as plain JSON, with decimals as numbers and bytes in base64");
  }

  /**
   * A wrapper that fails in its branch would otherwise become a map, with the branch's name as its
   * key.
   */
  private static boolean isMeantAsWrapper(FieldType named, @Nullable Object inner) {
    FieldType type = named instanceof Opaque opaque ? opaque.base() : named;
    return (type instanceof Binary && inner instanceof String)
        || (type instanceof ListOf && inner instanceof List)
        || ((type instanceof Struct || type instanceof MapOf) && inner instanceof JsonObject);
  }

  private static boolean isWrapping(Union union, String cell) {
    try {
      return wrapped(union, Json.parse(cell.getBytes(UTF_8)), Row.Notation.JSON) >= 0;
    } catch (IOException e) {
      return false;
    }
  }

  /** The branch that an object of one field names, as in {"string":"hi"}, or -1. */
  static int wrapped(Union union, @Nullable Object input, Row.Notation notation) {
    if (!(input instanceof JsonObject object)
        || object.size() != 1
        || Converter.isCells(notation)) {
      return -1;
    }
    int exact = union.names().indexOf(object.name(0));
    List<String> alike =
        union.names().stream().filter(name -> name.endsWith("." + object.name(0))).toList();
    return exact < 0 && alike.size() == 1 ? union.names().indexOf(alike.get(0)) : exact;
  }

  private Choice remembered(
      Union union, Object input, Row.Notation notation, Converter.Leeway leeway) {
    Question question = new Question(union, leeway);
    Map<Question, Choice> answers = known.computeIfAbsent(input, unused -> new HashMap<>());
    Choice choice = answers.get(question);
    if (choice == null) {
      choice = search(union, input, notation, leeway);
      answers.put(question, choice);
    }
    return choice;
  }

  private Choice search(Union union, Object input, Row.Notation notation, Converter.Leeway most) {
    int named = wrapped(union, input, notation);
    Choice wrapper =
        named < 0 ? null : attempt(union, named, ((JsonObject) input).value(0), notation, most);
    if (wrapper != null && wrapper.chosen() != null) {
      return wrapper;
    }
    BitSet candidates =
        branches
            .computeIfAbsent(union, Branches::new)
            .candidates(input, Converter.isCells(notation));
    if (named >= 0
        && isMeantAsWrapper(union.branches().get(named), ((JsonObject) input).value(0))) {
      IntStream.range(0, union.branches().size())
          .filter(i -> union.branches().get(i) instanceof MapOf)
          .forEach(candidates::clear);
    }
    List<Choice> tried = new ArrayList<>();
    // What fails in the named branch is not made to fit another by leaving it out.
    for (Converter.Leeway leeway :
        EnumSet.range(
            candidates.cardinality() == 1 && named < 0 ? most : Converter.Leeway.NONE,
            named >= 0 && most == Converter.Leeway.DROPPING ? Converter.Leeway.QUOTED : most)) {
      tried.clear();
      List<Choice> fits = new ArrayList<>(1);
      for (int i = candidates.nextSetBit(0); i >= 0; i = candidates.nextSetBit(i + 1)) {
        Choice choice =
            droppingNothingKnown(union, input, attempt(union, i, input, notation, leeway));
        (choice.chosen() == null ? tried : fits).add(choice);
      }
      if (!fits.isEmpty()) {
        return fits.size() == 1 || areAlike(union, fits) ? fits.get(0) : tie(union, fits, notation);
      }
    }
    for (Choice choice : tried) {
      if (requireNonNull(choice.failure()).fault() == BadOrderException.Fault.RUN) {
        return choice;
      }
    }
    if (wrapper != null) {
      return union.branches().get(named) instanceof Binary
              && ((JsonObject) input).value(0) instanceof String text
              && !Base64.isBase64(text)
          ? misfit(avroJson())
          : wrapper;
    }
    if (tried.size() == 1) {
      // It advises --drop-unknown only where that would help.
      Choice dropping =
          droppingNothingKnown(
              union,
              input,
              attempt(union, candidates.nextSetBit(0), input, notation, Converter.Leeway.DROPPING));
      return dropping.chosen() == null ? dropping : tried.get(0);
    }
    String reasons =
        tried.stream()
            .map(choice -> String.valueOf(requireNonNull(choice.failure()).getMessage()))
            .map(reason -> reason.length() > 200 ? reason.substring(0, 200) + "..." : reason)
            .distinct()
            .limit(4)
            .collect(joining("; or "));
    return misfit(new ConversionException("it fits no branch of the union (" + reasons + ")"));
  }

  private static Choice misfit(ConversionException why) {
    return new Choice(null, why, List.of());
  }

  private static Choice droppingNothingKnown(Union union, Object input, Choice choice) {
    try {
      for (String path : choice.dropped()) {
        requireNoWrapper(union, path);
        if (Branches.knows(union, path)
            && !Branches.knows(
                union.branches().get(requireNonNull(choice.chosen()).branch()), path)) {
          throw new ConversionException(
                  "it is a field of another branch of the union than the rest fits")
              .in(path);
        }
      }
      if (!choice.dropped().isEmpty()
          && input instanceof JsonObject object
          && choice.dropped().containsAll(object.names())) {
        throw new ConversionException("it has no field of any branch of the union");
      }
      return choice;
    } catch (ConversionException e) {
      return misfit(e);
    }
  }

  private static void requireNoWrapper(Union union, String dropped) throws ConversionException {
    for (int i = 0; i < union.names().size(); i++) {
      String name = union.names().get(i).replaceFirst(".*\\.", "");
      if (union.branches().get(i) instanceof Struct
          && Stream.of(dropped.split("\\.")).anyMatch(name::equalsIgnoreCase)) {
        throw new ConversionException(
                "it names a branch of the union, and is not left out",
                "a wrapper stands alone and in" + " one cell, as {\"" + name + "\": ...}")
            .in(dropped);
      }
    }
  }

  private Choice attempt(
      Union union,
      int branch,
      @Nullable Object input,
      Row.Notation notation,
      Converter.Leeway leeway) {
    int before = converter.dropped.size();
    attemptsUnderWay++;
    try {
      Object value = converter.convert(union.branches().get(branch), input, notation, leeway);
      return new Choice(
          new Chosen(branch, value),
          null,
          List.copyOf(converter.dropped.subList(before, converter.dropped.size())));
    } catch (ConversionException e) {
      return misfit(e);
    } finally {
      attemptsUnderWay--;
      converter.dropped.subList(before, converter.dropped.size()).clear();
    }
  }

  /** Where JSON is what is sent, branches that give the same JSON are no tie. */
  private boolean areAlike(Union union, List<Choice> fits) {
    return converter.keepsJsonTypes()
        && fits.stream()
                .map(
                    choice ->
                        new String(Json.toBytes(new PlainJson().of(union, choice.chosen())), UTF_8))
                .distinct()
                .count()
            == 1;
  }

  private Choice tie(Union union, List<Choice> fits, Row.Notation notation) {
    List<Integer> branches =
        fits.stream().map(choice -> requireNonNull(choice.chosen()).branch()).toList();
    String cause =
        union.names().isEmpty()
            ? "it can be read as "
                + branches.stream()
                    .map(branch -> Scalars.describe(union.branches().get(branch)))
                    .collect(joining(" or as "))
            : "it fits the branches "
                + Quoted.list(branches.stream().map(union.names()::get).toList())
                + " alike";
    return misfit(new ConversionException(cause, howToBreakATie(union, notation)));
  }

  private Advice howToBreakATie(Union union, Row.Notation notation) {
    if (converter.isForKeys() && Converter.isCells(notation)) {
      return Advice.flag(
          "--format",
          "envelope",
          "a key field is read as text, so give --format envelope with the key as JSON. For JSON"
              + " with the key id, jq -c '{key: (.id | tojson), value: .}' makes such envelopes");
    }
    if (union.names().isEmpty()) {
      return Advice.of("give the orders as JSON, which tells them apart");
    }
    return Advice.of("wrap it in the right one's name, as {\"NAME\": ...}")
        .or(
            converter.isForKeys()
                ? Advice.NONE
                : Advice.flag("--message", "name a whole order's record with --message"));
  }
}
