package dev.orderproducer.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelayTest {
  private static final int ITEMS = 200_000;

  private final List<Integer> consumed = new ArrayList<>();
  private final Set<Thread> threads = new HashSet<>();

  private void consume(int item) {
    consumed.add(item);
    threads.add(Thread.currentThread());
  }

  @Test
  void itemsOfAnySizeArriveOnceAndInTheirSequence() {
    Random random = new Random(1);
    Relay<Integer> relay = new Relay<>(this::consume);
    for (int item = 0; item < ITEMS; item++) {
      relay.add(item, random.nextInt(20_000) == 0 ? 1 << 24 : random.nextInt(300));
    }
    relay.catchUp();

    assertThat(consumed).isEqualTo(IntStream.range(0, ITEMS).boxed().toList());
    assertThat(threads).hasSizeGreaterThan(1);
  }

  @Test
  void aFewItemsStartNoThreadAndALargeOneIsNotKept() {
    Relay<Integer> relay = new Relay<>(this::consume);
    relay.add(1, 10);
    relay.add(2, 1 << 24);

    assertThat(consumed).containsExactly(1, 2);
    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @Test
  void theCallerNeverGetsFarAhead() {
    AtomicLong added = new AtomicLong();
    AtomicLong greatestLead = new AtomicLong();
    Relay<Integer> relay =
        new Relay<>(
            item -> {
              Background.sleep(Duration.ofMillis(1));
              greatestLead.accumulateAndGet(added.get() - item, Math::max);
            });
    for (int item = 0; item < 200; item++) {
      added.incrementAndGet();
      relay.add(item, 100_000);
    }
    relay.catchUp();

    assertThat(greatestLead.get() * 100_000).isLessThan(4_000_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 50_000, ITEMS - 1})
  void whatTheConsumerThrowsReachesTheCallerAndNoLaterItemIsConsumed(int failing) {
    RuntimeException failure = new IllegalStateException();
    Relay<Integer> relay =
        new Relay<>(
            item -> {
              if (item == failing) {
                throw failure;
              }
              consume(item);
            });

    assertThatThrownBy(
            () -> {
              try {
                IntStream.range(0, ITEMS).forEach(item -> relay.add(item, 100));
              } finally {
                relay.catchUp();
              }
            })
        .isSameAs(failure);
    assertThat(consumed).isEqualTo(IntStream.range(0, failing).boxed().toList());
  }
}
