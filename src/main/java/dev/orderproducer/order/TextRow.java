package dev.orderproducer.order;

/** A row of which only its place and its text matter. */
public record TextRow(Place place, String text) implements Row {}
