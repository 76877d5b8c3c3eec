package dev.orderproducer.order;

/**
 * The version of the rules by which rows become orders. A checkpoint digests orders, so it matches
 * its input only under the rules that it was made with.
 */
public record ReadingRules(int version) {
  public static final ReadingRules NEWEST = new ReadingRules(3);

  /** Whether a grouped row without item cells adds an item all the same. */
  public boolean keepsEmptyItems() {
    return version < 2;
  }

  /** The characters that trimming takes off a cell. */
  public String padding() {
    return version < 3 ? " " : " \t";
  }
}
