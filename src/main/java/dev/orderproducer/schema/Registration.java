package dev.orderproducer.schema;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.schema.registry.RegisteredSchema;
import dev.orderproducer.schema.registry.Registry;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A schema file that {@code --register-schema} is to put under a subject. */
public final class Registration {
  private final Registry registry;
  private final SchemaFile file;
  private final String subject;

  Registration(Registry registry, SchemaFile file, String subject) {
    this.registry = registry;
    this.file = file;
    this.subject = subject;
  }

  /**
   * Asks the registry about all of these, and refuses what it is known not to take. Those that it
   * may yet refuse come first, so that their refusal leaves none of the others registered.
   */
  public static List<Registration> askedAndSorted(Collection<Registration> all, Notes notes) {
    Map<Boolean, List<Registration>> byCertainty =
        all.stream().collect(Collectors.partitioningBy(due -> due.isSurelyTaken(notes)));
    return Stream.of(false, true)
        .flatMap(sure -> requireNonNull(byCertainty.get(sure)).stream())
        .toList();
  }

  private boolean isSurelyTaken(Notes notes) {
    return switch (file.compatibility(registry, subject)) {
      case COMPATIBLE -> true;
      case INCOMPATIBLE ->
          throw new RefusalException(
              "The registry would not take the schema for "
                  + subject
                  + ", as it is incompatible with an earlier version.");
      case UNKNOWN -> {
        notes.note(
            "Could not check beforehand that the registry takes "
                + this
                + ". Registering it will tell, before any topic is created.");
        yield false;
      }
    };
  }

  RegisteredSchema register() {
    return file.in(registry, subject, true).orElseThrow().requireNoWriteRules();
  }

  @Override
  public String toString() {
    return file + " under " + subject;
  }
}
