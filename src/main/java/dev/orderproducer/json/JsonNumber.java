package dev.orderproducer.json;

/** A JSON number as it was spelled, so that no digit is lost. */
public record JsonNumber(String text) {}
