package dev.orderproducer.schema;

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

  /** Refuses what the registry would not take, and changes nothing. */
  public void requireCompatible() {
    file.requireCompatible(registry, subject);
  }

  RegisteredSchema register() {
    return file.in(registry, subject, true).orElseThrow().withoutRules();
  }

  @Override
  public String toString() {
    return file + " under " + subject;
  }
}
