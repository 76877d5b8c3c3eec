package dev.orderproducer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.ledger.LoadFlag;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class FlagTableTest {
  @Test
  void theTableOfFlagsSaysForEveryFlagOfARunWhetherALoadStoresIt() {
    Stream<String> stored =
        Stream.of(LoadFlag.values()).map(row -> row.flag).filter(name -> !name.startsWith("-X "));
    assertThat(new CommandLine(new ProduceCommand()).getCommandSpec().options())
        .map(OptionSpec::longestName)
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(stored, LoadFlag.FREE.stream()).toList());
  }
}
