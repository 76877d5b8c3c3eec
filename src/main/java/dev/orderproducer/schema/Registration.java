package dev.orderproducer.schema;

import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.schema.registry.RegisteredSchema;
import dev.orderproducer.schema.registry.Registry;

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

  /** Refuses what the registry is known not to take, and changes nothing. */
  public void requireCompatible(Notes notes) {
    switch (file.compatibility(registry, subject)) {
      case COMPATIBLE -> {}
      case INCOMPATIBLE ->
          throw new RefusalException(
              "The registry would not take the schema for "
                  + subject
                  + ", as it is incompatible with an earlier version.");
      case UNKNOWN ->
          notes.note(
              "Could not check beforehand that the registry takes "
                  + this
                  + ". Registering it will tell, before any topic is created.");
    }
  }

  RegisteredSchema register() {
    return file.in(registry, subject, true).orElseThrow().requireNoWriteRules();
  }

  @Override
  public String toString() {
    return file + " under " + subject;
  }
}
