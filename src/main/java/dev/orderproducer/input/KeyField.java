package dev.orderproducer.input;

import com.fasterxml.jackson.core.JsonPointer;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.wording.Quoted;
import java.util.List;

/** The name given with {@code --key-field}, and how it is matched against the names in a file. */
public record KeyField(String name) {

  /** Whether a name in the file is this one, apart from letter case and outer spaces. */
  public boolean resembles(String candidate) {
    return candidate.strip().equalsIgnoreCase(name.strip());
  }

  /**
   * Its name in a key of several fields: as the flag spells it, and of a JSON Pointer the last
   * step.
   */
  public String nameInKey() {
    return name.startsWith("/")
        ? JsonPointer.compile(name).last().getMatchingProperty()
        : name.strip();
  }

  /** The one column that this is, for a flag that names it. */
  public int columnIn(List<String> names, String flag, long line) throws BadInputException {
    List<String> alike =
        names.stream().filter(column -> !column.isBlank() && resembles(column)).toList();
    if (alike.isEmpty()) {
      throw new BadInputException(
          line,
          "no column '" + name + "'",
          Advice.flag(
                  flag,
                  "give "
                      + flag
                      + " one of "
                      + Quoted.list(names.stream().filter(column -> !column.isBlank()).toList()))
              .joined(
                  ", or ",
                  flag.equals("--rename")
                      ? Advice.NONE
                      : Advice.flag(
                          "--rename",
                          "if it has a new name, give --rename "
                              + Quoted.forShell("NEW=" + name))));
    }
    int column = names.indexOf(alike.size() == 1 ? alike.get(0) : name);
    if (column < 0) {
      throw new BadInputException(
          line,
          flag + " fits the columns " + Quoted.list(alike),
          Advice.flag(flag, "spell one exactly"));
    }
    return column;
  }

  /** Asks the user to choose a key from the names that the file has. */
  public static Advice askForOne(String kind, List<String> names) {
    return Advice.flag(
        "--key-field",
        "give --no-key, or --key-field with one of the " + kind + " " + Quoted.list(names));
  }
}
