package dev.orderproducer.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A row is set aside only where it is sure that its neighbours are whole orders. */
class RejectBoundsTest {
  @TempDir Path folder;

  private Ended withRejects(String format, String text, Object... flags) {
    return Invoked.pipe(
        text.replace('⏎', '\n'),
        "-",
        "--format",
        format,
        "--key-field",
        "id",
        "--dry-run",
        "--rejects",
        folder.resolve("rejects.jsonl"),
        flags);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          csv  | id,n,to⏎1,2,12 Main St⏎Springfield⏎2,1,Oak St⏎        | stdin:3: the row has 1 cell
          csv  | id,n,to⏎1,2,12 Main St⏎Springfield⏎                    | stdin:3: the row has 1 cell
          csv  | to,n,id⏎12 Main St⏎Springfield,2,1⏎                    | stdin:2: the row has 1 cell
          csv  | id,to,n⏎1,a,5⏎⏎Summe,,5⏎Exported today⏎                | --skip-footer 2
          csv  | id,to,n⏎1,a,5⏎⏎Summe,,5⏎Exported today, by hand⏎       | --skip-footer 2
          csv  | id,to,n⏎1,a,5⏎2,b,1⏎⏎Summe,,6⏎⏎Exported 1, 2, 3, 4⏎    | --skip-footer 2
          csv  | id,to,n⏎1,a,5⏎⏎Exported today, by hand⏎Summe,,5⏎       | --skip-footer 2
          csv  | id,n,to,⏎1,a,x,⏎2,b,ring⏎twice,⏎3,c,y,⏎                | stdin:4:
          csv  | id,n,to,,⏎1,a,x,,⏎2,b,ring⏎twice,,⏎3,c,y,,⏎             | stdin:4:
          csv  | id,n,to⏎1,a,x⏎2,b,ring⏎twice⏎                          | line end, quote it; if what
          csv  | id,to,n⏎1,a,3⏎Total,,3⏎Exported by Bob, 1, 2, 3⏎       | --skip-footer 2
          csv  | id,to,n⏎1,a,1⏎,c,3⏎,d,4⏎Total,,8⏎                      | --skip-footer 1,
          json | {"id":1}⏎{"id":2,"to":⏎{"id":"a"}⏎{"id":3}⏎            | stdin:2:
          json | {"id":2,"note":"see⏎{"id":"a"}⏎thanks"}⏎{"id":5}⏎      | stdin:3:
          json | {"id":1}⏎{"id":2 "items":[⏎{"id":"a"}⏎]}⏎{"id":3}⏎     | stdin:2: not valid JSON
          json | {"id":2,"items":[{"id":"a"},⏎{"id":"b"}⏎{"id":3}⏎      | stdin:1: not valid JSON
          json | {"id":2 "to":⏎{"id":"a"}⏎,"n":1}⏎{"id":3}⏎             | stdin:1:
          json | {"id":2 "to":⏎ ⏎  {"id":"a"}⏎}⏎{"id":3}⏎               | stdin:1:
          json | {"id":2 "to":⏎⏎  {"id":"a"}⏎}⏎{"id":3}⏎                | stdin:1:
          """)
  void aPieceOfARowOrOfAFooterRefusesTheRun(String format, String text, String message) {
    assertThat(withRejects(format, text).exits(2).says(message).out()).isEmpty();
  }

  @Test
  void aRowThatIsPlainlyOneIsStillSetAside() {
    assertThat(withRejects("csv", "id,n,to⏎1,2⏎2,1,a⏎3,1,a,b⏎4,1,a⏎,1,a⏎").exits(0).lines())
        .hasSize(2);
    assertThat(withRejects("csv", "id,n⏎⏎1,2⏎⏎,1⏎⏎3,1⏎⏎").exits(0).lines()).hasSize(2);
    assertThat(withRejects("csv", "id,n⏎1,2⏎⏎,1⏎3,1⏎", "--skip-footer", 0).exits(0).lines())
        .hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "⏎", " ⏎", "\t \r⏎"})
  void aBlankLineUnderABrokenOneChangesNothing(String blank) {
    assertThat(
            withRejects("json", "{\"id\":1}⏎{\"id\":tru}⏎" + blank + "{\"id\":3}⏎")
                .exits(0)
                .lines())
        .containsExactly("1\t{\"id\":1}", "3\t{\"id\":3}");
  }

  @Test
  void aQuietRunStillCountsItsRejects() {
    assertThat(withRejects("csv", "id,n⏎,1⏎2,1⏎", "-q").exits(0).err())
        .isEqualTo("Rejected 1 bad order.\n");
  }
}
