package dev.orderproducer.input.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnvelopeTest {
  /** Single quotes stand for double ones. */
  private static Ended envelopes(String text, Object... flags) {
    return Invoked.pipe(
        text.replace('\'', '"'), "-", "--format", "envelope", "--dry-run", "-o", "json", flags);
  }

  private static String printed(String text, Object... flags) {
    return envelopes(text, flags).exits(0).out().strip().replace('"', '\'');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'value':null             | 'value':null
          'value':''               | 'value':''
          'value':'null'           | 'value':'null'
          'value':19.90            | 'value':'19.90'
          'value':[1, 2.0]         | 'value':'[1, 2.0]'
          'value_base64':'/w=='    | 'value_base64':'/w=='
          'value_base64':'aGk='    | 'value':'hi'
          """)
  void aValueKeepsItsMeaning(String given, String meant) {
    assertThat(printed("{" + given + "}"))
        .isEqualTo("{'topic':'orders','key':null," + meant + ",'headers':[]}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'a':'1','b':null}",
        "[{'key':'a','value_base64':'MQ=='},{'value':null,'key':'b'}]",
        "['a','1','b',null]"
      })
  void headersComeInThreeShapes(String headers) {
    assertThat(printed("{'value':'v','headers':" + headers + "}"))
        .endsWith("'headers':[{'key':'a','value':'1'},{'key':'b','value':null}]}");
  }

  /** Users have stored dumps like this one, so it must load in every release. */
  @Test
  void aStoredDumpLoadsWhole() {
    String fields =
        "'timestamp':1798675200000,'key_base64':'gA==','value':'é\\n"
            + "','headers':[{'key':'h','value':null},{'key':'h','value_base64':'/w=='}]}";
    assertThat(
            printed(
                "{'topic':'old','partition':2,'offset':9," + fields,
                "-t",
                "new",
                "--preserve",
                "partition,timestamp"))
        .isEqualTo("{'topic':'new','partition':2," + fields);
  }

  @Test
  void aKcatDumpLoadsAndSaysOnceWhatIsLeftOut() {
    String line =
        "{'topic':'old','partition':0,'offset':1,'tstype':'create','ts':5,'broker':1,'headers':['a','1'],'key':'k','payload':'v'}\n";
    Ended run = envelopes(line + line, "-t", "new").exits(0);
    assertThat(run.lines())
        .hasSize(2)
        .containsOnly(
            "{\"topic\":\"new\",\"key\":\"k\",\"value\":\"v\",\"headers\":[{\"key\":\"a\",\"value\":\"1\"}]}");
    assertThat(run.err())
        .containsOnlyOnce("--preserve partition")
        .containsOnlyOnce("--preserve timestamp");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'key':'k'}                                | has no value
          {'value':'v','colour':{'a':[1]}}           | no field 'colour'
          {'value':'v','value_base64':'dg=='}        | value twice
          {'value_base64':'*'}                       | not base64
          {'value':'v','partition':'0'}              | whole number
          {'value':'v','timestamp':1.5}              | whole number
          {'value':'v','headers':['a']}              | headers are malformed
          {'value':'v','headers':[{'key':'a'}]}      | headers are malformed
          {'value':'v','topic':'a b'}                | not a topic name
          {'value':'v','topic':'t','offset':0}       | --topic
          """)
  void aProblemNamesItsLineAndCause(String envelope, String message) {
    envelopes("{'value':1}\n" + envelope + "\n{'value':3}")
        .exits(2)
        .says("stdin:2: ", message, "1 problem ");
  }
}
