package dev.orderproducer.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A registry with contexts, rules, soft deletes and rights, as Confluent's has them and Apicurio
 * cannot show.
 */
public final class StubRegistry implements AutoCloseable {
  private record Version(
      String subject, int version, int id, Map<String, Object> fields, boolean deleted) {
    String context() {
      return subject.replaceFirst("[^:]*$", "");
    }
  }

  /** Each with its login. */
  public final List<String> requests = new CopyOnWriteArrayList<>();

  /** Statuses to answer with first, each with a Retry-After of one second. */
  public final Queue<Integer> faults = new ConcurrentLinkedQueue<>();

  public volatile Predicate<String> readable = subject -> true;

  /** The answers to paths that match a pattern: a status, or else a body. */
  public final Map<String, Object> fixedAnswers = new ConcurrentHashMap<>();

  /** Karapace answers 404. */
  public volatile int denial = 403;

  private final List<Version> versions = new CopyOnWriteArrayList<>();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  public StubRegistry() throws IOException {
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              exchange.getRequestURI()
                  + " "
                  + exchange.getRequestHeaders().getFirst("Authorization"));
          Object answer = faults.isEmpty() ? answer(exchange) : faults.remove();
          int status = answer instanceof Integer error ? error : 200;
          byte[] body =
              new ObjectMapper()
                  .writeValueAsBytes(
                      status == 200 ? answer : Map.of("error_code", status * 100 + 1));
          exchange.getResponseHeaders().add("Retry-After", "1");
          exchange.getResponseHeaders().add("Connection", "close");
          exchange.sendResponseHeaders(status, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
  }

  public String address() {
    return Ports.address(server.getAddress().getPort());
  }

  public List<String> flags() {
    return List.of("--registry", "http://" + address());
  }

  /**
   * Single quotes stand for double ones. Returns the id, which counts within the subject's context.
   */
  public int add(String subject, String schema, Map<String, Object> more) {
    Map<String, Object> fields = new HashMap<>(more);
    fields.put("schema", schema.replace('\'', '"'));
    String context = subject.replaceFirst("[^:]*$", "");
    int id = 1 + (int) versions.stream().filter(other -> other.context().equals(context)).count();
    versions.add(
        new Version(
            subject,
            1 + (int) versions.stream().filter(other -> other.subject.equals(subject)).count(),
            id,
            fields,
            false));
    return id;
  }

  public void softDelete(String subject, int version) {
    versions.replaceAll(
        old ->
            old.subject.equals(subject) && old.version == version
                ? new Version(subject, version, old.id, old.fields, true)
                : old);
  }

  private Object answer(HttpExchange exchange) throws IOException {
    for (Map.Entry<String, Object> fixed : fixedAnswers.entrySet()) {
      if (exchange.getRequestURI().getPath().matches(fixed.getKey())) {
        return fixed.getValue();
      }
    }
    List<String> path = List.of(exchange.getRequestURI().getPath().substring(1).split("/"));
    String query = String.valueOf(exchange.getRequestURI().getQuery());
    String asked =
        path.get(0).equals("subjects") ? path.get(1) : query.replaceFirst(".*subject=", "");
    if (path.get(1).equals("guids") || !readable.test(asked)) {
      return path.get(1).equals("guids") ? 404 : denial;
    }
    if (path.size() == 3 && exchange.getRequestMethod().equals("POST")) {
      return Map.of("id", add(asked, schemaIn(exchange), Map.of()));
    }
    // An unqualified subject is looked for in the default context, and then in the others.
    Optional<Version> any =
        Stream.concat(
                versions.stream().filter(v -> v.subject.equals(asked)),
                versions.stream().filter(v -> v.subject.endsWith(":" + asked)))
            .findFirst();
    if (path.get(0).equals("schemas")) {
      return versions.stream()
          .filter(
              v ->
                  v.context().equals(any.map(Version::context).orElse(""))
                      && path.get(2).equals("" + v.id))
          .findFirst()
          .<Object>map(
              v ->
                  path.size() > 3
                      ? List.of(Map.of("subject", v.subject, "version", v.version))
                      : v.fields)
          .orElse(404);
    }
    List<Version> own =
        versions.stream()
            .filter(
                v ->
                    any.isPresent()
                        && v.subject.equals(any.get().subject)
                        && (!v.deleted || query.contains("deleted=true")))
            .toList();
    if (path.size() == 3) {
      return own.isEmpty() ? 404 : own.stream().map(Version::version).toList();
    }
    String text = path.size() == 2 ? schemaIn(exchange) : null;
    return own.stream()
        .filter(
            v ->
                text != null
                    ? v.fields.get("schema").equals(text)
                    : path.get(3).equals("latest") || path.get(3).equals("" + v.version))
        .reduce((older, newer) -> text != null ? older : newer)
        .<Object>map(
            v -> {
              Map<String, Object> reply = new HashMap<>(v.fields);
              reply.putAll(Map.of("subject", v.subject, "version", v.version, "id", v.id));
              return reply;
            })
        .orElse(404);
  }

  private static String schemaIn(HttpExchange exchange) throws IOException {
    return new ObjectMapper().readTree(exchange.getRequestBody()).get("schema").asText();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
