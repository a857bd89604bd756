# Returns once TEMPORAL_NAMESPACE exists. Temporal opens its port before it takes requests.
for _ in $(seq 60); do
    temporal operator namespace describe --namespace "$TEMPORAL_NAMESPACE" >/dev/null && exit 0
    temporal operator namespace create --namespace "$TEMPORAL_NAMESPACE" --retention 168h
    sleep 2
done
exit 1
