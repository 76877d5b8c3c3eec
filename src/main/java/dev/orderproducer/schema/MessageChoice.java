package dev.orderproducer.schema;

import dev.orderproducer.wording.Quoted;
import java.util.List;

/** {@code --message}. */
public final class MessageChoice {
  private MessageChoice() {}

  /** The one full name that is, or ends with, the wanted one. */
  public static String find(String wanted, List<String> fullNames) {
    List<String> fitting =
        fullNames.contains(wanted)
            ? List.of(wanted)
            : fullNames.stream().filter(name -> name.endsWith("." + wanted)).toList();
    if (fitting.size() != 1) {
      throw new BadSchemaException(
          "--message "
              + wanted
              + " must name one of "
              + Quoted.list(fitting.isEmpty() ? fullNames : fitting));
    }
    return fitting.get(0);
  }
}
