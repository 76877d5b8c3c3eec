package dev.orderproducer.testing;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.message.DescribeProducersResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.requests.ResponseHeader;

/**
 * A loopback proxy that slows, stops, delays or loses chosen Kafka requests and replies. A lost one
 * takes its connection with it.
 */
public final class FaultyProxy implements AutoCloseable {
  public static final int ALWAYS = Integer.MAX_VALUE;

  /** The requests that tests aim at. */
  public enum Request {
    INIT,
    PRODUCE,
    FETCH,
    COMMIT,
    ABORT,
    OFFSETS,
    PRODUCERS,
    CONFIGS,
    TOPICS,
    OTHER
  }

  private final ServerSocket server = new ServerSocket();
  private final int target;
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final Map<Request, AtomicInteger> requestsToLose = new ConcurrentHashMap<>();
  private final Map<Request, AtomicInteger> repliesToLose = new ConcurrentHashMap<>();
  private final Map<Request, Integer> seen = new ConcurrentHashMap<>();
  private final Future<?> accepting;
  private final AtomicInteger largestRequest = new AtomicInteger();
  private final AtomicBoolean holdsNextCommit = new AtomicBoolean();
  private final Queue<byte[]> heldCommits = new ConcurrentLinkedQueue<>();
  private volatile Consumer<Request> beforeRequest = request -> {};
  private final Map<ApiKeys, BiConsumer<ApiMessage, ApiMessage>> edits = new ConcurrentHashMap<>();
  private final AtomicLong fetchedBytes = new AtomicLong();
  private volatile int replyBytesPerSecond = Integer.MAX_VALUE;
  private volatile int bytesPerSecond = Integer.MAX_VALUE;

  public FaultyProxy(int port, int target) throws IOException {
    this.target = target;
    server.setReuseAddress(true);
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    accepting = Await.inBackground(this::accept);
  }

  public String bootstrap() {
    return Ports.address(server.getLocalPort());
  }

  public void loseRequests(Request request, int times) {
    requestsToLose.put(request, new AtomicInteger(times));
  }

  public void loseReplies(Request request, int times) {
    repliesToLose.put(request, new AtomicInteger(times));
  }

  /** Keeps the next commit back and cuts its connection, so that the client repeats it. */
  public void holdNextCommit() {
    holdsNextCommit.set(true);
  }

  public void stopHolding() {
    holdsNextCommit.set(false);
    heldCommits.clear();
    beforeRequest(request -> {});
  }

  /** Gives the broker the commits that were kept back, and returns how many it answered. */
  public int deliverHeldCommits() {
    int answered = 0;
    for (byte[] frame; (frame = heldCommits.poll()) != null; answered++) {
      try (Socket broker = new Socket(InetAddress.getLoopbackAddress(), target)) {
        broker.setSoTimeout(30_000);
        write(broker, frame, Integer.MAX_VALUE);
        var unused = new DataInputStream(broker.getInputStream()).readInt();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return answered;
  }

  /** The request waits while the action runs, so a test can act at an exact step of a run. */
  public void beforeRequest(Consumer<Request> action) {
    beforeRequest = action;
  }

  /** Runs an action once, before the next such request goes on. */
  public void beforeNext(Request wanted, Runnable action) {
    AtomicBoolean due = new AtomicBoolean(true);
    beforeRequest(
        request -> {
          if (request == wanted && due.getAndSet(false)) {
            action.run();
          }
        });
  }

  /** Makes each connection a slow link towards the broker. */
  public void limit(int bytesPerSecond) {
    this.bytesPerSecond = bytesPerSecond;
  }

  /** Makes each connection a slow link towards the client. */
  public void limitReplies(int bytesPerSecond) {
    replyBytesPerSecond = bytesPerSecond;
  }

  /** The size of all replies to fetches. */
  public long fetchedBytes() {
    return fetchedBytes.get();
  }

  public int largestRequest() {
    return largestRequest.get();
  }

  /** How many such requests clients have sent, lost ones too. */
  public int seen(Request request) {
    return seen.getOrDefault(request, 0);
  }

  public void cutConnections() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  private Void accept() throws IOException {
    while (true) {
      Socket client = server.accept();
      var unused = Await.inBackground(() -> serve(client));
    }
  }

  private Void serve(Socket client) throws IOException {
    sockets.add(client);
    try (client;
        Socket broker = new Socket(InetAddress.getLoopbackAddress(), target)) {
      Map<Integer, ByteBuffer> pending = new ConcurrentHashMap<>();
      var unused =
          Await.inBackground(
              () ->
                  relay(
                      broker,
                      client,
                      () -> replyBytesPerSecond,
                      reply -> {
                        ByteBuffer asked = pending.remove(reply.getInt(0));
                        Request request = classify(asked);
                        fetchedBytes.addAndGet(request == Request.FETCH ? reply.limit() : 0);
                        return lose(repliesToLose, request) ? null : edited(asked, reply);
                      }));
      return relay(
          client,
          broker,
          () -> Integer.MAX_VALUE,
          frame -> {
            Request request = classify(frame);
            seen.merge(request, 1, Integer::sum);
            pending.put(frame.getInt(4), frame);
            largestRequest.accumulateAndGet(frame.limit(), Math::max);
            LockSupport.parkNanos(frame.limit() * (1_000_000_000L / bytesPerSecond));
            beforeRequest.accept(request);
            if (request == Request.COMMIT && holdsNextCommit.getAndSet(false)) {
              byte[] commit = new byte[frame.limit()];
              frame.get(0, commit);
              heldCommits.add(commit);
              return null;
            }
            return lose(requestsToLose, request) ? null : frame;
          });
    } finally {
      sockets.remove(client);
    }
  }

  /** Passes size-prefixed frames on until the filter loses one, and then closes both ends. */
  private static Void relay(
      Socket from, Socket to, IntSupplier speed, UnaryOperator<ByteBuffer> filter)
      throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      DataInputStream in = new DataInputStream(new BufferedInputStream(from.getInputStream()));
      while (true) {
        byte[] frame = new byte[in.readInt()];
        in.readFully(frame);
        ByteBuffer passed = filter.apply(ByteBuffer.wrap(frame));
        if (passed == null) {
          return null;
        }
        write(to, passed.array(), speed.getAsInt());
      }
    }
  }

  private static void write(Socket to, byte[] frame, int bytesPerSecond) throws IOException {
    byte[] bytes = ByteBuffer.allocate(4 + frame.length).putInt(frame.length).put(frame).array();
    int piece = bytesPerSecond / 20;
    for (int at = 0; at < bytes.length; at += piece) {
      int length = Math.min(piece, bytes.length - at);
      LockSupport.parkNanos(length * (1_000_000_000L / bytesPerSecond));
      to.getOutputStream().write(bytes, at, length);
    }
  }

  private ByteBuffer edited(ByteBuffer asked, ByteBuffer reply) {
    ApiKeys api = ApiKeys.forId(asked.getShort(0));
    if (!edits.containsKey(api)) {
      return reply;
    }
    ByteBuffer question = asked.duplicate();
    RequestHeader header = RequestHeader.parse(question);
    ApiMessage request = api.messageType.newRequest();
    request.read(new ByteBufferAccessor(question), header.apiVersion());
    ApiMessage response = AbstractResponse.parseResponse(reply, header).data();
    edits.get(api).accept(request, response);
    ResponseHeader answering = header.toResponseHeader();
    return RequestUtils.serialize(
        answering.data(), answering.headerVersion(), response, header.apiVersion());
  }

  private static Request classify(ByteBuffer frame) {
    return switch (frame.getShort(0)) {
      case 0 -> Request.PRODUCE;
      case 1 -> Request.FETCH;
      case 2 -> Request.OFFSETS;
      case 32 -> Request.CONFIGS;
      case 61 -> Request.PRODUCERS;
      case 75 -> Request.TOPICS;
      case 22 -> Request.INIT;
      // EndTxn ends with its "committed" flag and an empty list of tagged fields.
      case 26 -> frame.get(frame.limit() - 2) == 1 ? Request.COMMIT : Request.ABORT;
      default -> Request.OTHER;
    };
  }

  private static boolean lose(Map<Request, AtomicInteger> faults, Request request) {
    AtomicInteger left = faults.get(request);
    return left != null && left.getAndDecrement() > 0;
  }

  @Override
  public void close() throws IOException {
    server.close();
    Await.until("the proxy's port to be free", accepting::isDone);
    cutConnections();
  }

  /** Changes each reply to one kind of request, to give the answer of another kind of broker. */
  public void editReplies(ApiKeys api, BiConsumer<ApiMessage, ApiMessage> requestAndReply) {
    edits.put(api, requestAndReply);
  }

  /** As Redpanda does. */
  public void hideCoordinatorEpochs() {
    editReplies(
        ApiKeys.DESCRIBE_PRODUCERS,
        (request, reply) ->
            ((DescribeProducersResponseData) reply)
                .topics().stream()
                    .flatMap(topic -> topic.partitions().stream())
                    .flatMap(partition -> partition.activeProducers().stream())
                    .forEach(producer -> producer.setCoordinatorEpoch(-1)));
  }

  /** Runs an action once, when a run has committed and its next orders are on their way. */
  public void inSecondTransaction(Runnable action) {
    beforeNext(Request.COMMIT, () -> beforeNext(Request.PRODUCE, action));
  }
}
