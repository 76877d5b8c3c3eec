package dev.orderproducer.input;

import com.fasterxml.jackson.core.JsonPointer;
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

  /** Asks the user to choose a key from the names that the file has. */
  public static String askForOne(String kind, List<String> names) {
    return "no key was chosen; give --no-key, or --key-field with one of the "
        + kind
        + " "
        + Quoted.list(names);
  }
}
