use crate::measure::*;

pub fn run() {
    let sandbox = sandbox();
    let (mut bridge, mut node) = (Samples::default(), Samples::default());
    for _ in 0..40 {
        bridge.push(time(|| {
            let mut client = sandbox.client();
            client.tools();
            client
        }));
        node.push(time(|| assert!(sandbox.command("node").args(["-e", "0"]).status().unwrap().success())));
    }
    row(
        "Bridge started, initialized and listed",
        ms(bridge.median()),
        faster(bridge.median(), "`node -e 0`", node.median()),
    );
    let mut client = sandbox.client();
    let tools = client.tools();
    row(
        "Bridge memory then",
        mebibytes(client.pid()),
        format!("{} tools in {} bytes", tools.as_array().unwrap().len(), tools.to_string().len()),
    );
}
