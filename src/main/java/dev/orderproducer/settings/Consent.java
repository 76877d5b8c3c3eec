package dev.orderproducer.settings;

import dev.orderproducer.lifecycle.RefusalException;
import java.util.function.Supplier;

/** Whether a command may write and fence. On a protected cluster that takes {@code --yes}. */
public enum Consent {
  GIVEN,
  MISSING;

  public static Consent of(ClientSettings settings, boolean yes) {
    return yes
            || settings
                .property(ClientSettings.PROTECTED)
                .filter("true"::equalsIgnoreCase)
                .isEmpty()
        ? GIVEN
        : MISSING;
  }

  /** The question to the user shows the plan, which says what the command would do. */
  public void require(Supplier<String> plan) {
    if (this == MISSING) {
      throw new RefusalException(
          plan.get()
              + " The properties say that this cluster is protected; if this is what you mean, add"
              + " --yes.");
    }
  }
}
