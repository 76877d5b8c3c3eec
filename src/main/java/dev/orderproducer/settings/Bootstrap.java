package dev.orderproducer.settings;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.orderproducer.lifecycle.RefusalException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The addresses at which a client first asks for the cluster. */
public record Bootstrap(List<InetSocketAddress> addresses) {
  private static final Pattern ADDRESS =
      Pattern.compile("(?:\\w+://)?(?:\\[([\\w:.%]+)]|([\\w.-]+)):(\\d{1,5})");

  /** If a placeholder gave the list, a refusal quotes that placeholder and no part of the list. */
  static Bootstrap parse(String setting, String list, Optional<String> placeholder) {
    if (list.contains("@")) {
      // What precedes it would be a password, which may hold commas.
      throw new RefusalException(
          setting
              + " takes only host:port, such as localhost:9092, and no login; check '"
              + placeholder.orElse(list.substring(list.lastIndexOf('@') + 1))
              + "'.");
    }
    List<InetSocketAddress> addresses = new ArrayList<>();
    for (String entry : list.strip().split("\\s*,\\s*", 0)) {
      Matcher address = ADDRESS.matcher(entry);
      int port = address.matches() ? Integer.parseInt(address.group(3)) : 0;
      if (port < 1 || port > 65_535) {
        String shown = placeholder.orElse(entry);
        boolean looksLikeAVariable =
            placeholder.isEmpty() && entry.startsWith("$") && !setting.startsWith("-");
        throw new RefusalException(
            setting
                + " takes only host:port, such as localhost:9092; check '"
                + shown
                + "'."
                + (looksLikeAVariable
                    ? " To take it from the environment, write ${env:NAME}."
                    : ""));
      }
      addresses.add(
          InetSocketAddress.createUnresolved(
              requireNonNullElse(address.group(1), address.group(2)), port));
    }
    return new Bootstrap(List.copyOf(addresses));
  }

  boolean sharesAServerWith(String list) {
    return Stream.of(list.split(","))
        .map(entry -> entry.strip().replaceFirst("^\\w+://", ""))
        .anyMatch(
            entry -> addresses.stream().map(Bootstrap::format).anyMatch(entry::equalsIgnoreCase));
  }

  public static String format(InetSocketAddress address) {
    String host = address.getHostString();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
  }

  @Override
  public String toString() {
    return addresses.stream().map(Bootstrap::format).collect(joining(","));
  }
}
