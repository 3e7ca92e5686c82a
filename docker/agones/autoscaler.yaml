# Keeps room for 50 more matches, with from 2 to 40 servers of 50 each.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: parapet
spec:
  fleetName: parapet
  policy:
    type: Counter
    counter:
      key: matches
      bufferSize: 50
      minCapacity: 100
      maxCapacity: 2000
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 10
