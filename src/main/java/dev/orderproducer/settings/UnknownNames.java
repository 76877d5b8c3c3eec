package dev.orderproducer.settings;

import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.wording.Spelling;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** Properties that neither Kafka nor we know. They are often slips, and then do nothing. */
public final class UnknownNames {
  private static final Set<String> OURS =
      Set.of(
          ClientSettings.CLUSTER_ID,
          ClientSettings.PROTECTED,
          "partitioner",
          ClientSettings.REGISTRY,
          "basic.auth.user.info",
          "basic.auth.credentials.source",
          "key.subject.name.strategy",
          "value.subject.name.strategy",
          "use.schema.id",
          "use.latest.version",
          "use.latest.with.metadata",
          "normalize.schemas",
          "context.name.strategy",
          "use.schema.guid",
          "auto.register.schemas");
  private static final String FAMILIES =
      "(config\\.providers|(schema\\.registry\\.)?(bearer\\.auth|proxy|request\\.header)|schema\\.registry\\.(ssl|basic)|(key|value)\\.schema\\.id)\\..*";

  private UnknownNames() {}

  /** A name may be half of a password, and is then not quoted. */
  public static void mention(ClientSettings settings, Set<String> onTheCommandLine, Notes notes) {
    if (settings.properties().isEmpty()) {
      return;
    }
    Set<String> known = new HashSet<>(OURS);
    Stream.of(
            ProducerConfig.configNames(),
            ConsumerConfig.configNames(),
            AdminClientConfig.configNames())
        .forEach(known::addAll);
    for (String name : new TreeSet<>(settings.properties().keySet())) {
      if (!known.contains(name) && !name.matches(FAMILIES)) {
        Optional<String> nearest = Spelling.nearest(name, known);
        boolean quotable =
            name.matches("[\\w.-]+")
                && (nearest.isPresent()
                    || (name.contains(".") && settings.property(name).isPresent()));
        String which =
            onTheCommandLine.contains(name)
                ? quotable ? "-X " + name : "One -X"
                : quotable ? "The file's " + name : "One name in the file";
        notes.note(
            settings.secrets().hide(which)
                + " is no property that Kafka or order-producer knows"
                + nearest.map(near -> "; the nearest is " + near).orElse("")
                + ".");
      }
    }
  }
}
