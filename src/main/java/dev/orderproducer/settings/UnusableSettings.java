package dev.orderproducer.settings;

import dev.orderproducer.run.Causes;
import dev.orderproducer.run.FailureException;
import dev.orderproducer.run.RefusalException;
import java.nio.file.NoSuchFileException;
import java.security.UnrecoverableKeyException;
import javax.security.auth.login.LoginException;

/**
 * Why a client could not be built from settings that looked right: a key store, a login or a
 * plug-in.
 */
record UnusableSettings(Throwable failure, Secrets secrets) {

  RuntimeException explained() {
    if (Causes.mention(failure, "'KafkaClient' entry")) {
      return new RefusalException(
          "security.protocol asks for a SASL login; give it in sasl.jaas.config.");
    }
    if (Causes.mention(failure, "No LoginModule found")
        || Causes.include(failure, NoClassDefFoundError.class)) {
      return new RefusalException(
          "A class that the login needs is missing ("
              + reason()
              + "); add its jar to the class path.");
    }
    if (Causes.include(failure, LoginException.class)) {
      return new FailureException("The SASL login failed: " + reason() + ".", failure);
    }
    String step = step();
    return new RefusalException(
        "The Kafka settings cannot be used: "
            + (step.contains(reason()) ? step : step + " (" + reason() + ")")
            + ".");
  }

  /** The outermost message that is more than a wrapper's, such as the one that names a file. */
  private String step() {
    return Causes.of(failure)
        .map(Throwable::getMessage)
        .filter(
            message ->
                message != null
                    && !message.matches(
                        "(?s)(\\w+\\.)+\\w+: .*|Failed to (create new|construct) .*"))
        .findFirst()
        .map(secrets::hide)
        .orElseGet(this::reason);
  }

  private String reason() {
    if (Causes.include(failure, NoSuchFileException.class)) {
      return "no such file";
    }
    return Causes.include(failure, UnrecoverableKeyException.class)
        ? "its password is wrong"
        : secrets.hide(Causes.rootMessage(failure));
  }
}
