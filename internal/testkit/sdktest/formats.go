package sdktest

// The files of an SDK, as formats for fmt.
const (
	importLines = `import * as pulumi from "@pulumi/pulumi";
import * as inputs from "%stypes/input";
import * as outputs from "%[1]stypes/output";
`
	resourceDeclarations = `%s%sexport declare class %s extends pulumi.%s {
%s    constructor(name: string, args?: %[3]sArgs, opts?: pulumi.ResourceOptions);
}
export interface %[3]sArgs {
%[6]s}
`
	resourceScript = `%sclass %s extends pulumi.%s {
    constructor(name, args, opts) {
        let resourceInputs = {};
%s        super(%[2]s.__pulumiType, name, resourceInputs, opts);
    }
}
%[2]s.__pulumiType = %[5]q;
`
	functionDeclarations = `%s%sexport declare function %s(args: Args, opts?: pulumi.InvokeOptions): Promise<Result>;
export interface Args {
%s}
export interface Result {
%s}
`
	functionScript = `%sfunction %s(args, opts) {
    return pulumi.runtime.invoke(%q, args, opts);
}
`
)
