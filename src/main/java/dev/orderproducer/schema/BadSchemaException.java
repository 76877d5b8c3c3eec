package dev.orderproducer.schema;

import dev.orderproducer.lifecycle.Causes;

/** A schema that cannot be used. The message goes on from "Schema X cannot be used: ". */
public final class BadSchemaException extends RuntimeException {
  public BadSchemaException(String reason) {
    super(reason);
  }

  /** Only the first line of a library's message is meant for users. */
  public static BadSchemaException of(Throwable complaint) {
    return Causes.find(complaint, BadSchemaException.class)
        .orElseGet(
            () ->
                new BadSchemaException(
                    Causes.rootMessage(complaint).lines().findFirst().orElse("")));
  }
}
