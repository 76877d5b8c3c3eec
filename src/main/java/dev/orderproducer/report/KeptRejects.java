package dev.orderproducer.report;

import static java.util.stream.Collectors.toSet;

import dev.orderproducer.job.Rejects;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;

/** Tells which lines of a feed's rejects file stay when a run writes its own. */
final class KeptRejects {
  private final Rejects.Merge merge;
  private final Set<Long> textsOfRun;
  private final Set<String> continuingFiles;
  private final Set<Long> continuedCheckpoints;

  KeptRejects(Rejects.Merge merge, Set<Long> textsOfRun) {
    this.merge = merge;
    this.textsOfRun = textsOfRun;
    this.continuingFiles =
        merge.continuations().stream().map(Rejects.Continuation::file).collect(toSet());
    this.continuedCheckpoints =
        merge.continuations().stream().map(Rejects.Continuation::checkpoint).collect(toSet());
  }

  static long hashOfText(JsonObject reject) {
    return ByteBuffer.wrap(DigestUtils.sha256(reject.text("text").orElse(""))).getLong();
  }

  boolean includes(byte[] line) {
    JsonObject reject;
    try {
      reject = Json.parse(line) instanceof JsonObject object ? object : new JsonObject();
    } catch (IOException e) {
      // No run wrote this line, so none may erase it.
      return true;
    }
    Optional<String> load = reject.text("load");
    if (load.isEmpty()) {
      return reject.text("file").filter(continuingFiles::contains).isEmpty();
    }
    if (load.get().equals(merge.loadId())
        && reject
            .text("path")
            .or(() -> reject.text("file"))
            .filter(merge.replacedFiles()::contains)
            .isPresent()) {
      return false;
    }
    long checkpoint = reject.wholeNumber("checkpoint").orElse(0L);
    return !load.get().equals(merge.loadId()) || checkpoint <= 0 || !isReplaced(reject, checkpoint);
  }

  /** Another file may start with the same good rows and lack the bad one, which mends nothing. */
  private boolean isReplaced(JsonObject reject, long checkpoint) {
    return !merge.keptCheckpoints().get((int) checkpoint)
        || merge
            .continuations()
            .contains(new Rejects.Continuation(checkpoint, reject.text("file").orElse("")))
        || (continuedCheckpoints.contains(checkpoint) && textsOfRun.contains(hashOfText(reject)));
  }
}
